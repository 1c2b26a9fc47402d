#include <tiffio.h>

// Sets up no codec, so a JBIG file opens and shows its tags, and its pixels cannot be read.
// NOLINTNEXTLINE(readability-identifier-naming): the name is libtiff's
extern "C" int TIFFInitJBIG(TIFF* /*file*/, int /*scheme*/) { return 1; }
