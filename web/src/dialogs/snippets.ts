// What an instructor pastes, for each kind of course notes.

export interface Embed {
  url: string;
  title: string;
  height: number;
}

export interface Platform {
  name: string;
  how: string;
  snippet(embed: Embed): string;
}

/** Braces go too, since Quarto and MkDocs plugins read them as templates. */
const attribute = (text: string): string =>
  text.replace(/[&<>"{}`\p{Cc}]/gu, (c) => (c === "&" ? "&amp;" : `&#${c.charCodeAt(0)};`));

const iframe = ({ url, title, height }: Embed): string =>
  `<iframe src="${attribute(url)}" title="${attribute(title)}" width="100%" height="${height}" loading="lazy" style="border: 0"></iframe>`;

/** MyST's directive has no height: its theme makes the frame 60% as high as it is wide, unless a style says more. */
const myst = ({ url, height }: Embed): string =>
  `% For the site's style sheet: .mixwell-${height} > div { min-height: ${height}px }\n` +
  `:::{iframe} ${url}\n:width: 100%\n:class: mixwell-${height}\n:::`;

export const PLATFORMS: Platform[] = [
  { name: "HTML", how: "Paste this anywhere in a page.", snippet: iframe },
  {
    name: "Canvas, Moodle",
    how: "Switch the editor to its HTML view, and paste this. It needs no script.",
    snippet: iframe,
  },
  {
    name: "MyST, Jupyter Book",
    how: "For MyST and Jupyter Book 2, which make the frame low. For its full height, put the first line's rule in the style sheet that site.options.style names. Jupyter Book 1 takes the HTML snippet.",
    snippet: myst,
  },
  { name: "Quarto", how: "Paste this in a .qmd file.", snippet: (embed) => `\`\`\`{=html}\n${iframe(embed)}\n\`\`\`` },
  { name: "MkDocs", how: "Paste this in a Markdown page, with a blank line before and after.", snippet: iframe },
  {
    name: "Notebook",
    how: "Run this in a cell of Jupyter or Colab.",
    snippet: ({ url, height }) =>
      `from IPython.display import IFrame\nIFrame(${JSON.stringify(url)}, width="100%", height=${height})`,
  },
];

export const ELEMENT: Platform = {
  name: "Self-sizing",
  how: "Where scripts are allowed, this element takes the height that it needs. One script serves every figure on the page.",
  snippet: ({ url, title }) =>
    `<script src="${attribute(new URL("embed.js", url).href)}"></script>\n` +
    `<mixwell-figure label="${attribute(title)}" link="${attribute(new URL(url).hash)}"></mixwell-figure>`,
};
