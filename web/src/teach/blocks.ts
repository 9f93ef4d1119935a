// The blocks that the writing page offers to add.

const fenced = (kind: string, ...lines: string[]): string => [`\`\`\`${kind}`, ...lines, "```\n"].join("\n");

/** Each is given an id that the lesson does not have yet. */
export const BLOCKS: [label: string, block: (id: string) => string][] = [
  [
    "A question with a number",
    (id) =>
      fenced("ask", `id: ${id}`, "points: 1", "question: |", "  What is $0.9^2$?", "answer: 0.81", "within: 0.005"),
  ],
  [
    "A choice",
    (id) =>
      fenced(
        "ask",
        `id: ${id}`,
        "points: 1",
        "question: |",
        "  Which of these is on-policy?",
        "options:",
        "  - Q-learning",
        "  - Sarsa",
        "answer: 1  # the right option, counted from 0",
      ),
  ],
  [
    "A written answer",
    (id) =>
      fenced(
        "ask",
        `id: ${id}`,
        "points: 0  # you mark it yourself",
        "text: true",
        "question: |",
        "  Why does it happen?",
      ),
  ],
  [
    "A prediction, for practice",
    () =>
      fenced(
        "predict",
        "What will happen?",
        "- [ ] One thing",
        "- [x] Another",
        "The reason shows once the reader has chosen.",
      ),
  ],
];

export function freeId(text: string): string {
  for (let n = 1; ; n++) if (!new RegExp(`\\bq${n}\\b`, "i").test(text)) return `q${n}`;
}
