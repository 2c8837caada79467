/* Files that are imported one at a time get the label `section` as if they were read together. */
#pragma once

#include "store/saver.h"

/* Divides the stored runs of the target revision by their headings, where those differ. */
void sections_divide(Saver *saver);
