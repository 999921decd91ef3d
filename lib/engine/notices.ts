import { type PdfError, withDetail } from "./errors.js";
import type { Summary } from "./runtime/replies.js";

export const dynamicFormNotice =
  "This is a dynamic XFA form: its pages hold only a notice for PDF viewers. The form's data follows the text of page 1.";

const mostListed = 50;
const longestName = 120;

function list(items: readonly string[], separator: string, count = items.length): string {
  const more = count > mostListed ? `${separator}and ${count - mostListed} more` : "";
  return items.slice(0, mostListed).join(separator) + more;
}

/** Names come from the PDF, so they are quoted and kept to one short line. */
const quote = (name: string) => JSON.stringify(name.slice(0, longestName));

/** What a reader must know about the file that its pages do not say. */
export function documentNotices(summary: Summary, failures: ReadonlyMap<number, PdfError>): string[] {
  const names = list(summary.attachments.map(quote), ", ", summary.attachmentCount);
  const notices = [];
  if (summary.cutShort) notices.push("The file is cut short, so pages or parts of pages may be missing.");
  if (summary.portfolio) {
    notices.push(
      `This is a PDF portfolio: its pages are only a cover. Its content is in attached files, which were not read: ${names || "none is listed"}.`,
    );
  } else if (names) {
    notices.push(`The PDF has attached files, which were not read: ${names}.`);
  }
  if (summary.dynamicXfa) {
    notices.push(dynamicFormNotice);
  }
  const problems = Array.from(failures.values(), withDetail);
  if (problems.length > 0) notices.push(`${list(problems, ". ")}.`);
  return notices;
}
