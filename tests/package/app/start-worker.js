const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

window.result = new Promise((resolve, reject) => {
  worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
  worker.onerror = ({ message }) => reject(new Error(`the worker failed: ${message}`));
});
