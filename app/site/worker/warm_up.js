// Browsers compile each WebAssembly function at its first call, and share the result. So this worker starts ONNX Runtime on
// another core while Python starts, and ends. Nothing waits for it.

import { startModule } from "./emscripten.js";

self.onmessage = ({ data }) => startModule(data.library).then((ort) => ort._OrtInit(1, data.logLevel)).finally(close);
