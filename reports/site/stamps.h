/*
 * A stamp is a hash of all that a page is made from: the results, the options, what is private in
 * them, and the programs that write and draw it. While it holds, the page need not be worked out.
 */
#pragma once

#include "reports/site/contents.h"

/*
 * A revision's stamp covers the earlier revisions too, since it is judged against those. An
 * experiment's covers them all, and serves for its series.
 */
void site_stamp(Site *site);
