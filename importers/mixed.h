/* A text in which a program's output stands among prose, tables and other programs' output. */
#pragma once

#include "importers/importer.h"

/*
 * Reads every block of a text that was recognised as IMPORTER's. Returns the importer whose name
 * becomes the source's format, or NULL on error.
 */
const Importer *mixed_read(const Importer *importer, Reader *reader, Sink *sink, GError **error);
