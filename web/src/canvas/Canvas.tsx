// The iframe in which Ebiten paints. It holds no state, so it can be reloaded or replaced at any time.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { loadBlob, loadEngine } from "../loader";
import { equal } from "../state/work/equal";
import type { FromCanvas, Placed, ToCanvas } from "./messages";

interface Props {
  boards: Placed[];
  /** Its program has come, and is about to start. */
  onStart(): void;
  onDrawn(): void;
  onFailed(): void;
}

export function Canvas(props: Props): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const latest = useRef(props);
  const link = useRef<{ ready: boolean; sent?: Placed[] }>({ ready: false });
  latest.current = props;

  const post = (message: ToCanvas): void => frame.current?.contentWindow?.postMessage(message, "*");
  const show = (): void => {
    const [{ boards }, { ready, sent = [] }] = [latest.current, link.current];
    const changes = boards.map(({ camera, picture }, i) => ({
      camera,
      picture: picture === sent[i]?.picture ? undefined : picture,
    }));
    const moved = !equal(
      boards.map(({ camera }) => camera),
      sent.map(({ camera }) => camera),
    );
    if (!ready || !boards[0]?.picture || !(moved || changes.some(({ picture }) => picture))) return;
    // A board with no picture yet must not show the last one that had its place.
    const hidden = { camera: { x: 0, y: 0, cell: 0 } };
    post({ kind: "show", boards: changes.map((change, i) => (boards[i]?.picture ? change : hidden)) });
    link.current.sent = boards;
  };

  useLayoutEffect(() => {
    const fail = (): void => latest.current.onFailed();
    // The engine has the connection to itself first, since the picture can be drawn without the canvas.
    const start = async (): Promise<void> => {
      await loadEngine();
      const wasm = await loadBlob("canvas.wasm");
      latest.current.onStart();
      post({ kind: "start", wasm, ratio: devicePixelRatio });
    };
    const listen = ({ source, data }: MessageEvent<FromCanvas>): void => {
      if (source !== frame.current?.contentWindow) return;
      if (data.kind === "drawn") latest.current.onDrawn();
      else if (data.kind === "failed") fail();
      else {
        link.current = { ready: data.kind === "ready" };
        if (data.kind === "loaded") start().catch(fail);
        show();
      }
    };
    addEventListener("message", listen);
    loadBlob("canvas.js")
      .then((blob) => blob.text())
      .then((script) => {
        const head =
          '<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>Grid</title>';
        if (frame.current) frame.current.srcdoc = `${head}<body style="overflow:hidden"><script>${script}</script>`;
      }, fail);
    return () => removeEventListener("message", listen);
  }, []);

  useLayoutEffect(show);

  // The sandbox lets the browser give it a process of its own, so that a slow frame never holds up the page.
  return <iframe ref={frame} class="canvas" sandbox="allow-scripts" title="The grid's picture" inert tabIndex={-1} />;
}
