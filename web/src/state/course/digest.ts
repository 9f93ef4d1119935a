/** A short name for a text, which two texts share only with a probability of about 2⁻⁶⁴. It is no defence against forgery. */
export function digest(text: string): string {
  let [low, high] = [1, 2];
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return [low, high].map((half) => (half >>> 0).toString(36).padStart(7, "0")).join("");
}
