import { foldText } from "../folding.js";

// Words that say what to do with a document, or how to answer, and not what to look for in it.
const byLanguage = [
  `please tell give show write provide return respond reply answer question explain describe list extract read review
   analyze analyse analysis summarize summarise summary overview outline recap tldr tl dr gist translate transcribe
   proofread critique rewrite convert help need want know like think make let say says said according use using based
   document doc pdf file attachment attached report paper article text content contents page pages slide slides
   main key important major top point points idea ideas takeaway takeaways finding findings highlights topic topics
   theme themes thing things everything whole entire following many much mean brief briefly short concise detail detailed
   simple plain terms english format json markdown bullet bullets sentence sentences paragraph paragraphs word words
   one two three four five ten`,
  "bitte fasse fassen zusammen zusammenfassung erkläre analysiere übersetze dokument dokuments datei worum geht wichtigsten punkte",
  "résume résumez résumer résumé explique analysez traduis fichier plaît principaux parle",
  "resume resumen resumir explica analiza traduce documento archivo favor trata principales puntos",
  "riassumi riassunto spiega analizza traduci resuma resumo analise arquivo vat samen samenvatting",
  "пожалуйста кратко краткое перескажи содержание резюмируй проанализируй переведи документ документа файл",
  "请 总结 總結 概括 摘要 分析 翻译 文档 文件 内容 主要 这份 份 要約 要点 文書 資料 くだ さい ください 요약 문서",
];

let requestWords: ReadonlySet<string> | undefined;

export function isRequestWord(folded: string): boolean {
  requestWords ??= new Set(byLanguage.flatMap((words) => words.split(/\s+/)).map((word) => foldText(word)));
  return requestWords.has(folded);
}
