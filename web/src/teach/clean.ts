// A lesson from a link is a stranger's. Its HTML keeps only what Markdown could have made.
import DOMPurify from "dompurify";
import type { Block, Lesson } from "protocol";

const ALLOWED_TAGS =
  "a blockquote br code details div em h1 h2 h3 h4 h5 h6 hr img li ol p pre span strong summary sup table tbody td th thead tr ul".split(
    " ",
  );
const ALLOWED_ATTR = "alt class href id role src start style title".split(" ");

/** The page's own classes and ids would let a lesson pass for a part of the page. */
const ALLOWED_VALUES = new Map([
  ["class", /^(math( display)?|footnotes|footnote-(back)?ref|language-\S+)$/],
  ["id", /^fn(ref\d*)?:\d+$/],
  ["role", /^doc-(noteref|backlink|endnotes)$/],
  ["style", /^text-align:(left|center|right)$/],
]);

DOMPurify.addHook("uponSanitizeAttribute", (_, attribute) => {
  if (ALLOWED_VALUES.get(attribute.attrName)?.test(attribute.attrValue) === false) attribute.keepAttr = false;
});

const clean = (html: string): string =>
  DOMPurify.sanitize(html, { ALLOWED_TAGS, ALLOWED_ATTR, ALLOW_DATA_ATTR: false, ALLOW_ARIA_ATTR: false });

function cleanBlock({ html, prediction, ask, figure, tests }: Block): Block {
  if (figure) return { figure, tests };
  if (ask) return { ask: { ...ask, question: clean(ask.question), options: ask.options?.map(clean) } };
  if (!prediction) return { html: clean(html ?? "") };
  const { question, options, why } = prediction;
  return { prediction: { ...prediction, question: clean(question), options: options.map(clean), why: clean(why) } };
}

export const cleaned = (lesson: Lesson): Lesson => ({ ...lesson, blocks: lesson.blocks.map(cleanBlock) });
