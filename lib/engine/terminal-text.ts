/** Text that a terminal shows and does not obey: control characters, but for line breaks and tabs, become U+FFFD. */
export function terminalText(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}
