// WebKitGTK, which shares Safari's engine, driven by WebDriver over HTTP.
import { once } from "node:events";
import { createServer } from "node:net";
import { installed, start, stop, until } from "./processes.mjs";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const program = installed("WebKitWebDriver");

export const webkit = {
  name: "WebKit",
  lacks: () => (!program && "webkit2gtk-driver") || (!installed("Xvfb") && "xvfb"),
  async open(env, timeouts) {
    const port = await freePort();
    const child = start(program, [`--port=${port}`], env);
    const call = async (path, body) => {
      const request = body && { method: "POST", body: JSON.stringify(body) };
      const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
      return value;
    };
    await until("WebKitWebDriver to start", () => call("status"));
    const { sessionId, capabilities } = await call("session", { capabilities: { alwaysMatch: { timeouts } } });
    const send = (path, body) => call(`session/${sessionId}/${path}`, body);
    return {
      version: capabilities.browserVersion,
      resize: (size) => send("window/rect", size),
      visit: (url) => send("url", { url }),
      execute: (script, args) => send("execute/async", { script, args }),
      type: (id, text) => send(`element/${id}/value`, { text }),
      screenshot: () => send("screenshot"),
      close: () => stop(child),
    };
  },
};
