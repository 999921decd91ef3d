import MarkdownIt from "markdown-it";

// With HTML on, so that a tag which slipped through shows as one.
const parser = new MarkdownIt({ html: true });

/** Every token that a Markdown parser finds, block and inline, in order. */
export const tokensOf = (markdown: string) => parser.parse(markdown, {}).flatMap((token) => token.children ?? token);

/** The text that a reader sees, with the numbers of list items and without the targets of links. */
export function renderedText(markdown: string) {
  return tokensOf(markdown)
    .map(({ type, content, info }) => {
      if (type === "text" || type === "fence") return content;
      if (type === "list_item_open") return `\n${info} `;
      return /^(link|em|strong|s)_|^html_inline$/.test(type) ? "" : "\n";
    })
    .join("");
}
