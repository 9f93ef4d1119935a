/**
 * Shortens one of several names until it `fits`, and keeps what tells it from the others: "Dyna-Q, planning = 20"
 * becomes "… planning = 20", and then "… 20".
 */
export function shorten(name: string, names: string[], fits: (text: string) => boolean): string {
  const words = name.split(" ");
  const telling = names.map((other) => words.findIndex((word, i) => word !== other.split(" ")[i]));
  const text = (): string => words.join(" ").replace(/…( …)+/g, "…");
  const spare = [...words.keys()].filter((i) => !telling.includes(i));
  // A name that is the start of all the others has no word that tells it apart, so it keeps its first.
  for (const i of spare.length < words.length ? spare : spare.slice(1)) if (!fits(text())) words[i] = "…";
  while (!fits(text())) {
    const longest = words.reduce((best, word) => (word.length > best.length ? word : best));
    const letters = [...longest];
    if (letters.length <= 2) break;
    words[words.indexOf(longest)] = `${letters.slice(0, -2).join("")}…`;
  }
  return text();
}
