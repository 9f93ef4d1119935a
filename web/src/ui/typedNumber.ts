// The one reader of the numbers that people type on the page. It reads back all that `format.ts` prints. Where a text
// has two likely readings, as 1,125 has, it gives both and chooses neither.

export interface Limits {
  whole?: boolean;
  /** It is a part of one, so 20% can only mean 0.2. */
  fraction?: boolean;
  least?: number;
  most?: number;
}

export interface Reading {
  /** NaN unless the text has exactly one reading. */
  value: number;
  problem?: string;
  /** What the text might mean, if that is in doubt. */
  readings?: number[];
  /** More keys may yet make it a number, or another one, as with "0." and "1e". */
  unfinished: boolean;
}

/** The shortest text that reads back as x. */
export function typed(x: number, whole = false): string {
  if (whole && x >= 1e6 && x < 1e12 && x % 1e4 === 0) return `${x / 1e6} M`;
  if (whole && x >= 1e4 && x < 1e6 && x % 100 === 0) return `${x / 1e3} k`;
  return x !== 0 && Math.abs(x) < 1e-4 ? x.toExponential() : String(x);
}

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Spells signs, spaces and powers of ten one way: "−4.0 × 10⁻⁵" becomes "-4.0e-5". */
const plainly = (text: string): string =>
  text
    .replace(/[−–⁻]/g, "-")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(^|[-+]| ?[×x*] ?)10(?:\^([-+]?\d+)|(-?[⁰¹²³⁴-⁹]+))$/, (_, before: string, afterCaret, raised) => {
      const power = afterCaret ?? raised.replace(/[^-]/g, (digit: string) => SUPERSCRIPTS.indexOf(digit));
      return `${/[×x*]/.test(before) ? "" : `${before}1`}e${power}`;
    });

/** The likely readings of digits and their marks, each with a decimal point and no other mark. */
function readingsOfDigits(digits: string, whole?: boolean): string[] {
  const ungrouped = digits.replace(/[, ]/g, "");
  // Nobody writes 10,000 for ten, but 1,125 may be a decimal comma, and 10.000 steps may be ten thousand.
  if (/^[1-9]\d{0,2},(?!000)\d{3}$/.test(digits) && !whole) return [ungrouped, digits.replace(",", ".")];
  if (/^[1-9]\d{0,2}\.000$/.test(digits) && whole) return [digits.replace(".", ""), digits];
  if (/^[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/.test(digits)) return [ungrouped];
  return /^(\d+[.,]?\d*|[.,]\d+)$/.test(digits) ? [digits.replace(",", ".")] : [];
}

/** The likely readings of a text: none if it is no number. */
function readingsOf(text: string, { whole, fraction }: Limits): number[] {
  const [top = "", bottom, ...rest] = text.split("/");
  if (rest.length > 0) return [];
  if (bottom !== undefined) return readingsOf(top, {}).flatMap((x) => readingsOf(bottom, {}).map((y) => x / y));
  const [, sign = "", digits = "", suffix = ""] =
    plainly(top).match(/^([-+]?) ?([\d., ]*?) ?(e[-+]?\d+|k|m|%|)$/i) ?? [];
  if (suffix === "m" && !whole) return []; // it might be a thousandth
  const powers = { k: ["e3"], m: ["e6"], "%": fraction ? ["e-2"] : ["e-2", ""] }[suffix.toLowerCase()] ?? [suffix];
  return readingsOfDigits(digits, whole && !suffix).flatMap((plain) =>
    powers.map((power) => Number(sign + plain + power)),
  );
}

/** Reads 0.25, 0,25, 1e6, 2/3, 4 M, 10,000 and 4.0 × 10⁻⁵. */
export function readNumber(text: string, limits: Limits = {}): Reading {
  const { whole, least = -Infinity, most = Infinity } = limits;
  const all = [...new Set(readingsOf(text, limits).filter(Number.isFinite))];
  const inRange = all.filter((x) => x >= least && x <= most);
  const [value = all[0], other] = inRange;
  if (value === undefined)
    return { value: NaN, unfinished: true, problem: `“${text}” is not a number; write one such as 0.25 or 1e6.` };
  if (other !== undefined)
    return { value: NaN, unfinished: true, readings: inRange, problem: `Which number do you mean by “${text}”?` };
  const reading = { value, unfinished: /[.,]\s*$/.test(text) };
  if (inRange.length === 0)
    return { ...reading, problem: `${text} is out of range; use ${typed(least, whole)} to ${typed(most, whole)}.` };
  return whole && !Number.isInteger(value) ? { ...reading, problem: `${text} is not a whole number.` } : reading;
}

/**
 * Reads "1, 10, 100" or "1,10,100". Where a space or a semicolon parts some of the values, a bare comma belongs to a
 * number if it can: "1,500, 2,500" is two numbers.
 */
export function readNumbers(text: string): { values: number[]; problem?: string } {
  const pieces = text.split(/\s*;\s*|,\s+|,$/).filter((piece) => piece.trim() !== "");
  const atEveryComma = pieces.flatMap((piece) => piece.split(",")).filter((piece) => piece.trim() !== "");
  const hasLeadingZero = atEveryComma.some((piece) => /^0\d/.test(piece));
  const bareList = pieces.length === 1 && !hasLeadingZero;
  const parts = bareList
    ? atEveryComma
    : pieces.flatMap((piece) => (readingsOf(piece, {}).length > 0 || hasLeadingZero ? [piece] : piece.split(",")));
  // Those who write decimal commas part a list with semicolons. In any other list, 1,500 is fifteen hundred.
  const ungrouped = (part: string): string => part.replace(/^([-+−]?[1-9]\d{0,2}),(?=\d{3}$)/, "$1");
  const readings = parts.map((part) => readNumber(text.includes(";") ? part : ungrouped(part.trim())));
  const rises = atEveryComma.map(Number).every((x, i, all) => i === 0 || x > (all[i - 1] as number));
  const inDoubt = parts.length < atEveryComma.length && rises && !hasLeadingZero && !text.includes(";");
  const advice = "Put a comma and a space between values, as in 0.5, 1500, 2500.";
  const unread = readings.findIndex(({ problem }) => problem);
  if (unread >= 0) return { values: [], problem: `“${parts[unread]?.trim()}” is not one clear number. ${advice}` };
  if (inDoubt) return { values: [], problem: `These commas can be read in two ways. ${advice}` };
  return { values: readings.map(({ value }) => value) };
}
