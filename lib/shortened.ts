/** For quoting in a message what may be of any length. It never ends in half a character. */
export const shortened = (text: string, maxChars: number) =>
  text.length > maxChars ? `${text.slice(0, maxChars).replace(/[\ud800-\udbff]$/, "")}…` : text;
