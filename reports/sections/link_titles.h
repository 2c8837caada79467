/* The titles of the columns whose cells a site turns into links. */
#pragma once

#define TITLE_REVISION "revision"
#define TITLE_FROM_REVISION "from revision"
#define TITLE_RELEASE "release"
#define TITLE_MOSTLY_AT "mostly at"
#define TITLE_COMMIT "commit"
#define TITLE_COMMITS "commits"
