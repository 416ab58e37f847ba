// Runs the library under Pyodide, off the page's thread. Each message is a state, and gets a reply.
import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

const plainFetch = fetch;
let received = 0;

// Counts bytes for the progress bar, and names WebAssembly's type, which not every server knows.
self.fetch = async (url, options) => {
  const response = await plainFetch(url, options);
  if (!response.ok) {
    postMessage({ error: `${url} was not found (${response.status}).`, fatal: true });
    return response;
  }
  const counter = new TransformStream({
    transform(chunk, stream) {
      postMessage({ received: (received += chunk.length) });
      stream.enqueue(chunk);
    },
  });
  const headers = String(url).endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
  return new Response(response.body.pipeThrough(counter), { headers });
};

async function start() {
  const [pyodide, library] = await Promise.all([
    loadPyodide({ indexURL: new URL("pyodide/", location).href, createPyodideModule }),
    fetch(new URLSearchParams(location.search).get("library")).then((file) => file.arrayBuffer()),
  ]);
  pyodide.unpackArchive(library, "zip", { extractDir: pyodide.pyimport("site").getsitepackages()[0] });
  const replies = pyodide.pyimport("cpmsem.playground.replies");
  replies.warm_up();
  postMessage({ started: true });
  return replies;
}

const started = start();

onmessage = async ({ data: state }) => {
  let replies;
  try {
    replies = await started;
    postMessage({ reply: JSON.parse(replies.reply_json(JSON.stringify(state))) });
  } catch (error) {
    console.error(error);
    const message = String(error.message).trim().split("\n").pop();
    postMessage({ error: message, fatal: !replies || error.name !== "PythonError" });
  }
};
