import { ocrFlagsHelp } from "./ocr-flags.js";

export const help = `Usage:
  pdf-pincer [extract] <file|URL|-> [flags]     Print a PDF's text, and make images of its pages
  pdf-pincer render <file|URL|-> --page <n>     Write one page as a PNG
  pdf-pincer ask <file|URL>... --prompt <text>  Ask a model about PDFs
  pdf-pincer search <file|URL|-> <words>        Find the pages that hold a word or phrase
  pdf-pincer outline <file|URL|->               Print the bookmarks or headings
  pdf-pincer convert <file|folder>...           Write whole documents to --output-dir
  pdf-pincer inspect <file|URL|-> --page <n>    Draw a page's blocks over it
  pdf-pincer mcp [--root <folder>]              Serve the tools to an MCP client
  pdf-pincer help [command]

The same program is installed as clawpdf. With no file, or with -, it reads standard input.

Flags of extract:
  --mode <mode>           text (default), auto, images or both
  --format <format>       text (default) or markdown
  --pages <list>          Such as 1,3,7-9, or all, which also lifts the two limits below
  --max-pages <n>         Default 20, at most 100000
  --max-text-chars <n>    Default 200000
  --min-text-chars <n>    With less text than this, auto makes an image. Default 200
  --max-dimension <n>     Longest side of an image. Default 10000
  --output-dir <dir>      Write images there, as page-<n>.png
  --json                  Print text and images as JSON
  --ocr                   Read scans with OCR
${ocrFlagsHelp}

Flags of render:
  --page <n>              From 1

Flags of both:
  -o, --output <file>     Default: standard output
  --password <text>, --password-file <file>
  --dpi <n>, --scale <n>  Default 96 dpi; scale 1 is 72 dpi
  --max-pixels <n>        Default 4000000 for all of extract's images, 100000000 for render
  --forms, --no-forms     Draw form fields. Default: on for extract, off for render
  --inline <protocol>     Show images in the terminal: auto, kitty, iterm or none
  --fetch-max-bytes <n>   Largest download
  -q, --quiet             Do not say on standard error what was left out
  -h, --help, --version

Exit codes: 0 done, 1 other failure, 2 usage, 3 not a readable PDF, 4 password, 5 over a limit.
`;
