// The part of PDFium's C API that only forms and appearances use.
#pragma once

#include "pdf/pdfium.h"

extern "C" {

enum { FPDF_ANNOT_APPEARANCEMODE_NORMAL = 0 };
enum { FLAT_NORMALDISPLAY = 0, FLATTEN_SUCCESS = 1 };

int FPDFAnnot_GetObjectCount(FPDF_ANNOTATION);
FPDF_PAGEOBJECT FPDFAnnot_GetObject(FPDF_ANNOTATION, int index);
FPDF_BOOL FPDFAnnot_GetNumberValue(FPDF_ANNOTATION, const char* key, float* value);
FPDF_BOOL FPDFAnnot_SetFlags(FPDF_ANNOTATION, int flags);
FPDF_BOOL FPDFAnnot_SetAP(FPDF_ANNOTATION, int mode, const char16_t* content);
unsigned long FPDFAnnot_GetAP(FPDF_ANNOTATION, int mode, void* buffer, unsigned long size);
FPDF_DOCUMENT FPDF_CreateNewDocument();
FPDF_BOOL FPDF_ImportPagesByIndex(FPDF_DOCUMENT target, FPDF_DOCUMENT source, const int* pages, unsigned long count,
                                  int at);
int FPDFPage_Flatten(FPDF_PAGE, int usage);

}  // extern "C"
