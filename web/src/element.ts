// <mixwell-figure>: an embed that takes its scenario inline, by address or by name, and sizes itself.

const site = new URL("index.html", (document.currentScript as HTMLScriptElement).src);

/** Attributes that are about the element. All others go in the figure's link. */
const OWN = /^(src|link|label|height|id|class|style|title|hidden|slot|lang|dir|role|tabindex|(data|aria)-.*|on.*)$/;
const HEIGHTS = { first: 480, least: 120, most: 20_000 };

class MixwellFigure extends HTMLElement {
  private frame?: HTMLIFrameElement;

  connectedCallback(): void {
    addEventListener("message", this.receive);
    // While the page is being parsed, an inline scenario has yet to arrive.
    if (document.readyState === "loading")
      document.addEventListener("DOMContentLoaded", () => this.mount(), { once: true });
    else queueMicrotask(() => this.mount());
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.receive);
  }

  private get inline(): string {
    return (this.querySelector("script") ?? this).textContent.trim();
  }

  private mount(): void {
    if (this.frame) return;
    const settings = [...this.attributes].filter(({ name }) => !OWN.test(name));
    const parts = [
      this.getAttribute("link")?.replace(/^[^#]*#/, ""),
      ...settings.map(({ name, value }) => `${name}=${encodeURIComponent(value)}`),
    ];
    const fragment = parts.filter(Boolean).join("&");
    const has = (keys: string): boolean => new RegExp(`(^|&)(${keys})=`).test(fragment);
    const hosted = this.hasAttribute("src") || (this.inline !== "" && !has("s|example|lab|lesson"));
    const defaults = has("show|controls")
      ? ""
      : has("lab|lesson")
        ? "&controls=none"
        : "&show=grid,regret&controls=explore";

    this.frame = document.createElement("iframe");
    this.frame.title = this.getAttribute("label") ?? "Mixwell: a live figure";
    this.frame.loading = "lazy";
    if (hosted) this.frame.name = "mixwell-hosted";
    this.frame.src = `${site}#${fragment}${defaults}`;
    this.frame.style.cssText = `display: block; width: 100%; border: 0; height: ${Number.parseFloat(this.getAttribute("height") ?? "") || HEIGHTS.first}px`;
    this.attachShadow({ mode: "open" }).append(this.frame);
  }

  private readonly receive = ({ source, origin, data }: MessageEvent): void => {
    if (!this.frame || source !== this.frame.contentWindow) return;
    if (data?.mixwell === "ready") void this.sendScenario(this.frame, origin);
    if (data?.mixwell === "height" && Number.isFinite(data.height) && !this.hasAttribute("height")) {
      this.frame.style.height = `${Math.max(HEIGHTS.least, Math.min(HEIGHTS.most, data.height))}px`;
    }
  };

  /** The answer goes to the origin that asked, which is not the script's if the site's address redirects. */
  private async sendScenario(frame: HTMLIFrameElement, asker: string): Promise<void> {
    const src = this.getAttribute("src");
    try {
      const response = src === null ? new Response(this.inline) : await fetch(src);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      // An opaque origin, as of a file or a sandbox, can't be named.
      const origin = /^https?:/.test(asker) ? asker : "*";
      frame.contentWindow?.postMessage({ mixwell: "scenario", bytes: await response.arrayBuffer() }, origin);
    } catch (error) {
      const message = document.createElement("p");
      message.role = "alert";
      message.textContent = `Mixwell could not fetch the scenario ${src}: ${(error as Error).message}.`;
      frame.replaceWith(message);
    }
  }
}

if (!customElements.get("mixwell-figure")) customElements.define("mixwell-figure", MixwellFigure);
