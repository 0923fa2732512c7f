// Says so when this browser cannot run the scorer, or is one that forgets. In syntax that old browsers can read.

(function () {
  const root = document.documentElement;
  const language = /^ko/.test(navigator.language) ? "ko" : "en";
  const PATIENCE_MS = 15000;
  const START = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10];
  const WITH_SIMD = START.concat([9, 1, 7, 0, 65, 0, 253, 15, 26, 11]);
  const WITH_EXCEPTIONS = START.concat([8, 1, 6, 0, 6, 64, 25, 11, 11]);
  // Their SIMD gives wrong numbers with no error (microsoft/onnxruntime#15644).
  const MISCALCULATES = /OS 16_[45]\D|Version\/16\.[45]\D/;
  const BUILT_IN = /KAKAO|NAVER\(inapp|DaumApps|BAND\/|Line\/|FBAN|FBAV|FB_IAB|Instagram|MicroMessenger|; wv\)/i;

  function hasModuleWorkers() {
    let wasAsked = false;
    const settings = Object.defineProperty({}, "type", {
      get: function () {
        wasAsked = true;
        return "none"; // refused, so that no worker starts
      },
    });
    try {
      new Worker("", settings);
    } catch (error) {
      return wasAsked && Boolean(error);
    }
    return false;
  }

  const agent = navigator.userAgent;
  const canRun =
    !MISCALCULATES.test(agent) &&
    ["WebAssembly", "DecompressionStream", "OffscreenCanvas", "Worker"].every(function (name) {
      return name in window;
    }) &&
    WebAssembly.validate(new Uint8Array(WITH_SIMD)) &&
    WebAssembly.validate(new Uint8Array(WITH_EXCEPTIONS)) &&
    hasModuleWorkers();

  const isHomeScreenApp = /** @type {any} */ (navigator).standalone;
  const isBuiltIn = BUILT_IN.test(agent) || (/iPhone|iPad/.test(agent) && !/Safari\//.test(agent) && !isHomeScreenApp);

  /** @param {string} id */
  function show(id) {
    const element = /** @type {HTMLElement} */ (document.getElementById(id));
    element.hidden = false;
    return element;
  }

  /** None of these is official, so the address is shown too. @param {string} address */
  function wayOut(address) {
    if (/KAKAOTALK/i.test(agent)) return "kakaotalk://web/openExternal?url=" + encodeURIComponent(address);
    if (!/Android/.test(agent)) return "x-safari-" + address;
    return address.replace(/^(\w+):(.*)/, "intent:$2#Intent;scheme=$1;action=android.intent.action.VIEW;end");
  }

  if (!canRun) root.setAttribute("data-unsupported", "");
  if (isBuiltIn) root.setAttribute("data-built-in", "");
  document.addEventListener("DOMContentLoaded", function () {
    const address = location.href.split("#")[0];
    if (!canRun) root.lang = language;
    if (!canRun && !isBuiltIn) show("site-old_browser");
    if (!isBuiltIn) return;
    show("site-built_in");
    show("site-address").textContent = address;
    show("site-leave").setAttribute("href", wayOut(address));
  });

  // The page waits to be drawn until its script is here, which on a bad network may be never.
  function giveUp() {
    if (!canRun || root.hasAttribute("data-started") || !document.getElementById("site-cut")) return;
    const script = document.querySelector("script[blocking]");
    if (script) script.removeAttribute("blocking");
    root.lang = language;
    show("site-cut");
  }
  setTimeout(giveUp, PATIENCE_MS);
  addEventListener("load", giveUp);
})();
