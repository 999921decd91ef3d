// What native/worker/document_reply.cc writes.

export type Summary = {
  pageCount: number;
  encrypted: boolean;
  cutShort: boolean;
  /** Its header, trailer or table of objects was missing or wrong. Never with `cutShort`. */
  repaired: boolean;
  portfolio: boolean;
  dynamicXfa: boolean;
  attachmentCount: number;
  /** The names of the first few. */
  attachments: string[];
  metadata: Record<
    "Title" | "Author" | "Subject" | "Keywords" | "Creator" | "Producer" | "CreationDate" | "ModDate",
    string
  >;
};

/** Points, after the page's rotation; 0 if the page is broken. */
export type PageShape = { width: number; height: number; label: string };

export type Bookmark = { title: string; level: number; page?: number; label?: string };
