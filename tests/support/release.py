"""For comparing with what a release gave."""

import json
from hashlib import sha256


def fingerprint(value):
    return sha256(json.dumps(value).encode()).hexdigest()[:12]


def holds(whole, part, free=("message", "notes")):
    """Later versions may add fields, and change those that are `free`."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value, free) for key, value in part.items() if key not in free)
    if isinstance(part, list):
        return len(whole) == len(part) and all(holds(*pair, free) for pair in zip(whole, part, strict=True))
    return whole == part
