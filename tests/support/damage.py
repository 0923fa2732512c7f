from hypothesis import strategies as st


@st.composite
def damaged(draw, content, within=None):
    """The bytes with a few stretches overwritten, dropped or doubled, and sometimes cut short."""
    data = bytearray(content)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, min(len(data), within or len(data))))
        end = start + draw(st.integers(0, 12))
        likely = st.sampled_from([b"", b'"', b"\n", b"[", b"-", b"9", b"\xff\xff", bytes(data[start:end]) * 2])
        data[start:end] = draw(likely | st.binary(min_size=end - start, max_size=end - start))
    return bytes(data[: draw(st.integers(0, len(data)))] if draw(st.integers(0, 5)) == 5 else data)
