// What an instructor pastes, for each kind of course notes.

export interface Embed {
  url: string;
  title: string;
  height: number;
  /** The file that stands for the figure in a PDF. Without one, a PDF gets only the link. */
  picture?: string;
}

export interface Platform {
  name: string;
  how: string;
  /** The same notes also make a PDF, where a frame can't show. */
  makesPdf?: boolean;
  snippet(embed: Embed): string;
}

/** Braces go too, since Quarto and MkDocs plugins read them as templates. */
const attribute = (text: string): string =>
  text.replace(/[&<>"{}`\p{Cc}]/gu, (c) => (c === "&" ? "&amp;" : `&#${c.charCodeAt(0)};`));

const iframe = ({ url, title, height }: Embed): string =>
  `<iframe src="${attribute(url)}" title="${attribute(title)}" width="100%" height="${height}" loading="lazy" style="border: 0"></iframe>`;

/** One line of Markdown in which nothing is read as markup, mathematics, a citation or a shortcode. */
const plain = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/\/(?=\/)/g, "/ ") // MyST would pass two slashes on to Typst, where they start a comment
    .replace(/[!"#$%&()*+<=>@[\\\]^_`{|}~]/g, "\\$&");

const link = ({ url, title }: Embed): string => `[${plain(title)} (live version)](<${url}>)`;

/** MyST 1.8 puts a backslash before each # and & of an address when it writes Typst. This rule takes them out again. */
const MEND_TYPST_LINKS = String.raw`#show link: it => if type(it.dest) == str and "\\" in it.dest { link(it.dest.replace("\\", ""), it.body) } else { it }`;

/**
 * MyST's directive has no height: its theme makes the frame 60% as high as it is wide, unless a style says more.
 * The directive's own placeholder never reaches LaTeX, so the picture is a figure that the theme hides.
 */
function myst(embed: Embed): string {
  const { url, height, picture } = embed;
  return `% For the site's style sheet: .mixwell-${height} > div { min-height: ${height}px }
:::{iframe} ${url}
:width: 100%
:class: mixwell-${height}
:::

:::{raw:typst}
${MEND_TYPST_LINKS}
:::

${picture ? `:::{figure} ${picture}\n:class: hidden\n:width: 100%\n${link(embed)}\n:::` : link(embed)}`;
}

/** Only "html:js" formats can run a frame: an EPUB is HTML too. */
const quarto = (embed: Embed): string => `::: {.content-visible when-format="html:js"}
\`\`\`{=html}
${iframe(embed)}
\`\`\`
:::

::: {.content-visible unless-format="html:js"}
${embed.picture ? `![${link(embed)}](${embed.picture})` : link(embed)}
:::`;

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
    makesPdf: true,
    snippet: myst,
  },
  {
    name: "Quarto",
    how: "Paste this in a .qmd file, with a blank line before and after.",
    makesPdf: true,
    snippet: quarto,
  },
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
