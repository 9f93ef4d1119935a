// Firefox, driven by Marionette: WebDriver's commands as JSON over TCP, each message led by its length and a colon.
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { installed, start, stop, until } from "./processes.mjs";

const PREFERENCES = {
  "marionette.port": 0, // any free port, which it writes in the profile
  "network.dns.disabled": true, // it has no business beyond the loopback address
  "webgl.force-enabled": true, // machines with no graphics card need software WebGL
};

/** Gives a function that sends a command, and resolves to its result. */
async function marionette(port) {
  const socket = connect(port, "127.0.0.1");
  const waiting = new Map();
  let [unread, sent] = [Buffer.alloc(0), 0];
  socket.on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let colon = unread.indexOf(":"); colon >= 0; colon = unread.indexOf(":")) {
      const end = colon + 1 + Number(unread.subarray(0, colon));
      if (unread.length < end) return;
      const message = JSON.parse(unread.subarray(colon + 1, end));
      unread = unread.subarray(end);
      if (!Array.isArray(message)) continue; // the greeting
      const [, id, error, result] = message;
      if (error) waiting.get(id).reject(new Error(`${error.error}: ${error.message}`));
      else waiting.get(id).resolve(result?.value ?? result);
    }
  });
  const abandon = () => {
    for (const { reject } of waiting.values()) reject(new Error("Firefox closed the connection"));
  };
  socket.on("error", abandon).on("close", abandon);
  await once(socket, "data");
  return (name, parameters = {}) =>
    new Promise((resolve, reject) => {
      waiting.set(++sent, { resolve, reject });
      const text = JSON.stringify([0, sent, `WebDriver:${name}`, parameters]);
      socket.write(`${Buffer.byteLength(text)}:${text}`);
    });
}

const program = installed("firefox-esr", "firefox");

export const firefox = {
  name: "Firefox",
  lacks: () => !program && "firefox-esr",
  async open(env, timeouts) {
    const lines = Object.entries(PREFERENCES).map(([key, value]) => `user_pref("${key}", ${value});\n`);
    await writeFile(join(env.HOME, "user.js"), lines.join(""));
    const flags = ["--marionette", "--no-remote", "--profile", env.HOME, ...(env.DISPLAY ? [] : ["--headless"])];
    const child = start(program, flags, env);
    const portFile = join(env.HOME, "MarionetteActivePort");
    const send = await marionette(await until("Firefox to start", async () => Number(await readFile(portFile))));
    const { capabilities } = await send("NewSession", { timeouts });
    return {
      version: capabilities.browserVersion,
      resize: (size) => send("SetWindowRect", size),
      visit: (url) => send("Navigate", { url }),
      execute: (script, args) => send("ExecuteAsyncScript", { script, args }),
      type: (id, text) => send("ElementSendKeys", { id, text }),
      screenshot: () => send("TakeScreenshot", { full: false }),
      close: () => stop(child),
    };
  },
};
