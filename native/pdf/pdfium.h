// The part of PDFium's C API (build 7999) that we use. Its binary packages come without headers.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

using FPDF_ACTION = struct fpdf_action*;
using FPDF_ANNOTATION = struct fpdf_annotation*;
using FPDF_ATTACHMENT = struct fpdf_attachment*;
using FPDF_BITMAP = struct fpdf_bitmap*;
using FPDF_BOOKMARK = struct fpdf_bookmark*;
using FPDF_CLIPPATH = struct fpdf_clippath*;
using FPDF_DEST = struct fpdf_dest*;
using FPDF_DOCUMENT = struct fpdf_document*;
using FPDF_FONT = struct fpdf_font*;
using FPDF_FORMHANDLE = struct fpdf_form*;
using FPDF_LINK = struct fpdf_link*;
using FPDF_PAGE = struct fpdf_page*;
using FPDF_PAGEOBJECT = struct fpdf_pageobject*;
using FPDF_PAGEOBJECTMARK = struct fpdf_pageobjectmark*;
using FPDF_PATHSEGMENT = const struct fpdf_pathsegment*;
using FPDF_STRUCTELEMENT = struct fpdf_structelement*;
using FPDF_STRUCTTREE = struct fpdf_structtree*;
using FPDF_TEXTPAGE = struct fpdf_textpage*;
using FPDF_BOOL = int;

struct FS_MATRIX {
  float a, b, c, d, e, f;
};
struct FS_RECTF {
  float left, top, right, bottom;
};
struct FS_SIZEF {
  float width, height;
};
struct FS_QUADPOINTSF {
  float x1, y1, x2, y2, x3, y3, x4, y4;
};

// Library and fonts

struct FPDF_LIBRARY_CONFIG {
  int version;
  const char** userFontPaths;
  void* isolate;
  unsigned v8EmbedderSlot;
};
struct FPDF_SYSFONTINFO {
  int version;
  void (*Release)(FPDF_SYSFONTINFO*);
  void (*EnumFonts)(FPDF_SYSFONTINFO*, void* mapper);
  void* (*MapFont)(FPDF_SYSFONTINFO*, int weight, FPDF_BOOL italic, int charset, int pitchFamily, const char* face,
                   FPDF_BOOL* exact);
  void* (*GetFont)(FPDF_SYSFONTINFO*, const char* face);
  unsigned long (*GetFontData)(FPDF_SYSFONTINFO*, void* font, unsigned table, unsigned char* buffer,
                               unsigned long size);
  unsigned long (*GetFaceName)(FPDF_SYSFONTINFO*, void* font, char* buffer, unsigned long size);
  int (*GetFontCharset)(FPDF_SYSFONTINFO*, void* font);
  void (*DeleteFont)(FPDF_SYSFONTINFO*, void* font);
};
struct UNSUPPORT_INFO {
  int version;
  void (*handler)(UNSUPPORT_INFO*, int feature);
};
enum {
  FXFONT_SHIFTJIS_CHARSET = 128,
  FXFONT_HANGEUL_CHARSET = 129,
  FXFONT_GB2312_CHARSET = 134,
  FXFONT_BIG5_CHARSET = 136
};
enum { FPDF_UNSP_DOC_PORTABLECOLLECTION = 2 };

void FPDF_InitLibraryWithConfig(const FPDF_LIBRARY_CONFIG*);
FPDF_SYSFONTINFO* FPDF_GetDefaultSystemFontInfo();
void FPDF_SetSystemFontInfo(FPDF_SYSFONTINFO*);
FPDF_BOOL FSDK_SetUnSpObjProcessHandler(UNSUPPORT_INFO*);
size_t FPDFFont_GetBaseFontName(FPDF_FONT, char* buffer, size_t size);
FPDF_BOOL FPDFFont_GetFontData(FPDF_FONT, uint8_t* buffer, size_t size, size_t* needed);
int FPDFFont_GetFlags(FPDF_FONT);
int FPDFFont_GetIsEmbedded(FPDF_FONT);
int FPDFFont_GetWeight(FPDF_FONT);

// Documents

enum { FPDF_ERR_FORMAT = 3, FPDF_ERR_PASSWORD = 4, FPDF_ERR_SECURITY = 5 };
enum { FORMTYPE_XFA_FULL = 2 };

struct FPDF_FILEACCESS {
  unsigned long size;
  int (*read)(void* context, unsigned long position, unsigned char* buffer, unsigned long size);
  void* context;
};
struct FPDF_FILEWRITE {
  int version;
  int (*write)(FPDF_FILEWRITE*, const void* data, unsigned long size);
};

FPDF_DOCUMENT FPDF_LoadCustomDocument(FPDF_FILEACCESS*, const char* password);
FPDF_DOCUMENT FPDF_CreateNewDocument();
FPDF_BOOL FPDF_ImportPagesByIndex(FPDF_DOCUMENT to, FPDF_DOCUMENT from, const int* pages, unsigned long count, int at);
FPDF_BOOL FPDF_SaveAsCopy(FPDF_DOCUMENT, FPDF_FILEWRITE*, unsigned long flags);
FPDF_DOCUMENT FPDF_LoadMemDocument64(const void* data, size_t size, const char* password);
void FPDF_CloseDocument(FPDF_DOCUMENT);
unsigned long FPDF_GetLastError();
int FPDF_GetPageCount(FPDF_DOCUMENT);
int FPDF_GetSecurityHandlerRevision(FPDF_DOCUMENT);
FPDF_BOOL FPDF_DocumentHasValidCrossReferenceTable(FPDF_DOCUMENT);
unsigned long FPDF_GetMetaText(FPDF_DOCUMENT, const char* tag, void* buffer, unsigned long size);
unsigned long FPDF_GetPageLabel(FPDF_DOCUMENT, int page, void* buffer, unsigned long size);
FPDF_BOOL FPDF_GetPageSizeByIndexF(FPDF_DOCUMENT, int page, FS_SIZEF*);
int FPDF_GetFormType(FPDF_DOCUMENT);
int FPDF_GetXFAPacketCount(FPDF_DOCUMENT);
unsigned long FPDF_GetXFAPacketName(FPDF_DOCUMENT, int index, void* buffer, unsigned long size);
FPDF_BOOL FPDF_GetXFAPacketContent(FPDF_DOCUMENT, int index, void* buffer, unsigned long size, unsigned long* needed);
int FPDFDoc_GetAttachmentCount(FPDF_DOCUMENT);
FPDF_ATTACHMENT FPDFDoc_GetAttachment(FPDF_DOCUMENT, int index);
unsigned long FPDFAttachment_GetName(FPDF_ATTACHMENT, void* buffer, unsigned long size);

// Bookmarks

enum { PDFACTION_GOTO = 1 };

FPDF_BOOKMARK FPDFBookmark_GetFirstChild(FPDF_DOCUMENT, FPDF_BOOKMARK);
FPDF_BOOKMARK FPDFBookmark_GetNextSibling(FPDF_DOCUMENT, FPDF_BOOKMARK);
unsigned long FPDFBookmark_GetTitle(FPDF_BOOKMARK, void* buffer, unsigned long size);
FPDF_DEST FPDFBookmark_GetDest(FPDF_DOCUMENT, FPDF_BOOKMARK);
FPDF_ACTION FPDFBookmark_GetAction(FPDF_BOOKMARK);
unsigned long FPDFAction_GetType(FPDF_ACTION);
int FPDFDest_GetDestPageIndex(FPDF_DOCUMENT, FPDF_DEST);

// Pages and their objects

enum { FPDF_PAGEOBJ_TEXT = 1, FPDF_PAGEOBJ_PATH, FPDF_PAGEOBJ_IMAGE, FPDF_PAGEOBJ_SHADING, FPDF_PAGEOBJ_FORM };
enum { FPDF_SEGMENT_LINETO, FPDF_SEGMENT_BEZIERTO, FPDF_SEGMENT_MOVETO };
enum { FPDF_TEXTRENDERMODE_FILL = 0, FPDF_TEXTRENDERMODE_FILL_STROKE = 2, FPDF_TEXTRENDERMODE_INVISIBLE = 3 };

FPDF_PAGE FPDF_LoadPage(FPDF_DOCUMENT, int page);
void FPDF_ClosePage(FPDF_PAGE);
float FPDF_GetPageWidthF(FPDF_PAGE);
float FPDF_GetPageHeightF(FPDF_PAGE);
FPDF_BOOL FPDF_GetPageBoundingBox(FPDF_PAGE, FS_RECTF*);
int FPDFPage_GetRotation(FPDF_PAGE);
int FPDFPage_CountObjects(FPDF_PAGE);
FPDF_PAGEOBJECT FPDFPage_GetObject(FPDF_PAGE, int index);
int FPDFFormObj_CountObjects(FPDF_PAGEOBJECT);
FPDF_PAGEOBJECT FPDFFormObj_GetObject(FPDF_PAGEOBJECT, unsigned long index);
int FPDFPageObj_GetType(FPDF_PAGEOBJECT);
FPDF_BOOL FPDFPageObj_GetBounds(FPDF_PAGEOBJECT, float* left, float* bottom, float* right, float* top);
FPDF_BOOL FPDFPageObj_GetMatrix(FPDF_PAGEOBJECT, FS_MATRIX*);
FPDF_BOOL FPDFPageObj_GetFillColor(FPDF_PAGEOBJECT, unsigned* red, unsigned* green, unsigned* blue, unsigned* alpha);
FPDF_BOOL FPDFPageObj_HasTransparency(FPDF_PAGEOBJECT);
FPDF_BOOL FPDFPageObj_SetIsActive(FPDF_PAGEOBJECT, FPDF_BOOL);
int FPDFPageObj_CountMarks(FPDF_PAGEOBJECT);
FPDF_PAGEOBJECTMARK FPDFPageObj_GetMark(FPDF_PAGEOBJECT, unsigned long index);
FPDF_BOOL FPDFPageObjMark_GetName(FPDF_PAGEOBJECTMARK, void* buffer, unsigned long size, unsigned long* needed);
FPDF_CLIPPATH FPDFPageObj_GetClipPath(FPDF_PAGEOBJECT);
int FPDFClipPath_CountPaths(FPDF_CLIPPATH);
int FPDFClipPath_CountPathSegments(FPDF_CLIPPATH, int path);
FPDF_PATHSEGMENT FPDFClipPath_GetPathSegment(FPDF_CLIPPATH, int path, int segment);
FPDF_BOOL FPDFPath_GetDrawMode(FPDF_PAGEOBJECT, int* fillMode, FPDF_BOOL* stroke);
int FPDFPath_CountSegments(FPDF_PAGEOBJECT);
FPDF_PATHSEGMENT FPDFPath_GetPathSegment(FPDF_PAGEOBJECT, int index);
FPDF_BOOL FPDFPathSegment_GetPoint(FPDF_PATHSEGMENT, float* x, float* y);
int FPDFPathSegment_GetType(FPDF_PATHSEGMENT);
FPDF_FONT FPDFTextObj_GetFont(FPDF_PAGEOBJECT);
FPDF_BOOL FPDFTextObj_GetFontSize(FPDF_PAGEOBJECT, float* size);
int FPDFTextObj_GetTextRenderMode(FPDF_PAGEOBJECT);

// Images

FPDF_BITMAP FPDFImageObj_GetBitmap(FPDF_PAGEOBJECT);
FPDF_BOOL FPDFImageObj_GetImagePixelSize(FPDF_PAGEOBJECT, unsigned* width, unsigned* height);
unsigned long FPDFImageObj_GetImageDataRaw(FPDF_PAGEOBJECT, void* buffer, unsigned long size);

// Text

FPDF_TEXTPAGE FPDFText_LoadPage(FPDF_PAGE);
void FPDFText_ClosePage(FPDF_TEXTPAGE);
int FPDFText_CountChars(FPDF_TEXTPAGE);
int FPDFText_GetText(FPDF_TEXTPAGE, int start, int count, void* buffer);
int FPDFText_IsGenerated(FPDF_TEXTPAGE, int index);
int FPDFText_IsHyphen(FPDF_TEXTPAGE, int index);
int FPDFText_HasUnicodeMapError(FPDF_TEXTPAGE, int index);
FPDF_PAGEOBJECT FPDFText_GetTextObject(FPDF_TEXTPAGE, int index);
FPDF_BOOL FPDFText_GetCharOrigin(FPDF_TEXTPAGE, int index, double* x, double* y);
FPDF_BOOL FPDFText_GetLooseCharBox(FPDF_TEXTPAGE, int index, FS_RECTF*);
FPDF_BOOL FPDFText_GetMatrix(FPDF_TEXTPAGE, int index, FS_MATRIX*);

// Links and the structure tree

FPDF_BOOL FPDFLink_Enumerate(FPDF_PAGE, int* position, FPDF_LINK*);
FPDF_BOOL FPDFLink_GetAnnotRect(FPDF_LINK, FS_RECTF*);
FPDF_ACTION FPDFLink_GetAction(FPDF_LINK);
unsigned long FPDFAction_GetURIPath(FPDF_DOCUMENT, FPDF_ACTION, void* buffer, unsigned long size);
int FPDFPageObj_GetMarkedContentID(FPDF_PAGEOBJECT);
FPDF_STRUCTTREE FPDF_StructTree_GetForPage(FPDF_PAGE);
void FPDF_StructTree_Close(FPDF_STRUCTTREE);
int FPDF_StructTree_CountChildren(FPDF_STRUCTTREE);
FPDF_STRUCTELEMENT FPDF_StructTree_GetChildAtIndex(FPDF_STRUCTTREE, int index);
unsigned long FPDF_StructElement_GetType(FPDF_STRUCTELEMENT, void* buffer, unsigned long size);
int FPDF_StructElement_CountChildren(FPDF_STRUCTELEMENT);
FPDF_STRUCTELEMENT FPDF_StructElement_GetChildAtIndex(FPDF_STRUCTELEMENT, int index);
int FPDF_StructElement_GetChildMarkedContentID(FPDF_STRUCTELEMENT, int index);

// Annotations and forms

struct FPDF_FORMFILLINFO {
  int version;
  void* callbacks[40];  // More than version 2 has. We leave them all null.
};
enum {
  FPDF_ANNOT_TEXT = 1,
  FPDF_ANNOT_LINK = 2,
  FPDF_ANNOT_FREETEXT = 3,
  FPDF_ANNOT_HIGHLIGHT = 9,
  FPDF_ANNOT_UNDERLINE = 10,
  FPDF_ANNOT_SQUIGGLY = 11,
  FPDF_ANNOT_STRIKEOUT = 12,
  FPDF_ANNOT_STAMP = 13,
  FPDF_ANNOT_CARET = 14,
  FPDF_ANNOT_INK = 15,
  FPDF_ANNOT_POPUP = 16,
  FPDF_ANNOT_FILEATTACHMENT = 17,
  FPDF_ANNOT_WIDGET = 20,
  FPDF_ANNOT_WATERMARK = 24,
  FPDF_ANNOT_REDACT = 28,
};
enum { FPDF_ANNOT_FLAG_HIDDEN = 1 << 1, FPDF_ANNOT_FLAG_NOVIEW = 1 << 5 };
enum {
  FPDF_FORMFIELD_PUSHBUTTON = 1,
  FPDF_FORMFIELD_CHECKBOX,
  FPDF_FORMFIELD_RADIOBUTTON,
  FPDF_FORMFIELD_COMBOBOX,
  FPDF_FORMFIELD_LISTBOX,
  FPDF_FORMFIELD_TEXTFIELD,
  FPDF_FORMFIELD_SIGNATURE,
};
enum { FPDF_FORMFLAG_TEXT_PASSWORD = 1 << 13 };

FPDF_FORMHANDLE FPDFDOC_InitFormFillEnvironment(FPDF_DOCUMENT, FPDF_FORMFILLINFO*);
void FPDFDOC_ExitFormFillEnvironment(FPDF_FORMHANDLE);
void FORM_OnAfterLoadPage(FPDF_PAGE, FPDF_FORMHANDLE);
void FORM_OnBeforeClosePage(FPDF_PAGE, FPDF_FORMHANDLE);
int FPDFPage_GetAnnotCount(FPDF_PAGE);
FPDF_ANNOTATION FPDFPage_GetAnnot(FPDF_PAGE, int index);
void FPDFPage_CloseAnnot(FPDF_ANNOTATION);
int FPDFAnnot_GetSubtype(FPDF_ANNOTATION);
int FPDFAnnot_GetFlags(FPDF_ANNOTATION);
FPDF_BOOL FPDFAnnot_HasKey(FPDF_ANNOTATION, const char* key);
FPDF_BOOL FPDFAnnot_GetRect(FPDF_ANNOTATION, FS_RECTF*);
FPDF_BOOL FPDFAnnot_GetAttachmentPoints(FPDF_ANNOTATION, size_t index, FS_QUADPOINTSF*);
FPDF_ATTACHMENT FPDFAnnot_GetFileAttachment(FPDF_ANNOTATION);
unsigned long FPDFAnnot_GetStringValue(FPDF_ANNOTATION, const char* key, void* buffer, unsigned long size);
int FPDFAnnot_GetFormFieldType(FPDF_FORMHANDLE, FPDF_ANNOTATION);
int FPDFAnnot_GetFormFieldFlags(FPDF_FORMHANDLE, FPDF_ANNOTATION);
unsigned long FPDFAnnot_GetFormFieldName(FPDF_FORMHANDLE, FPDF_ANNOTATION, void* buffer, unsigned long size);
unsigned long FPDFAnnot_GetFormFieldAlternateName(FPDF_FORMHANDLE, FPDF_ANNOTATION, void* buffer, unsigned long size);
unsigned long FPDFAnnot_GetFormFieldValue(FPDF_FORMHANDLE, FPDF_ANNOTATION, void* buffer, unsigned long size);
unsigned long FPDFAnnot_GetFormFieldExportValue(FPDF_FORMHANDLE, FPDF_ANNOTATION, void* buffer, unsigned long size);
FPDF_BOOL FPDFAnnot_IsChecked(FPDF_FORMHANDLE, FPDF_ANNOTATION);
int FPDFAnnot_GetOptionCount(FPDF_FORMHANDLE, FPDF_ANNOTATION);
FPDF_BOOL FPDFAnnot_IsOptionSelected(FPDF_FORMHANDLE, FPDF_ANNOTATION, int index);
unsigned long FPDFAnnot_GetOptionLabel(FPDF_FORMHANDLE, FPDF_ANNOTATION, int index, void* buffer, unsigned long size);

// Rendering

enum { FPDFBitmap_Gray = 1, FPDFBitmap_BGR, FPDFBitmap_BGRx, FPDFBitmap_BGRA };
enum { FPDF_ANNOT = 0x01, FPDF_NO_NATIVETEXT = 0x04, FPDF_REVERSE_BYTE_ORDER = 0x10 };

FPDF_BITMAP FPDFBitmap_CreateEx(int width, int height, int format, void* firstRow, int stride);
void FPDFBitmap_Destroy(FPDF_BITMAP);
void* FPDFBitmap_GetBuffer(FPDF_BITMAP);
int FPDFBitmap_GetFormat(FPDF_BITMAP);
int FPDFBitmap_GetWidth(FPDF_BITMAP);
int FPDFBitmap_GetHeight(FPDF_BITMAP);
int FPDFBitmap_GetStride(FPDF_BITMAP);
void FPDF_RenderPageBitmap(FPDF_BITMAP, FPDF_PAGE, int left, int top, int width, int height, int rotate, int flags);
void FPDF_RenderPageBitmapWithMatrix(FPDF_BITMAP, FPDF_PAGE, const FS_MATRIX*, const FS_RECTF* clip, int flags);
void FPDF_FFLDraw(FPDF_FORMHANDLE, FPDF_BITMAP, FPDF_PAGE, int left, int top, int width, int height, int rotate,
                  int flags);

}  // extern "C"
