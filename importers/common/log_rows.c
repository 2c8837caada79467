#include "importers/common/log_rows.h"

#include "base/platform.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { TIME_DIGITS = 10, SHORTEST_USUAL_LINE = 21 };

/* Where the fields are in a line whose spaces and end are the bits of `ends`. */
typedef struct {
    guint64 ends;
    int width;
    guint8 starts[TRANSACTION_COLUMNS], spare_bits[TRANSACTION_COLUMNS];
} Shape;

/* A log has only a few dozen shapes, so in a table of this size they seldom collide. */
enum { SHAPE_HASH_BITS = 10 };

static inline guint64 load_bytes(const void *start)
{
    guint64 bytes;
    memcpy(&bytes, start, sizeof bytes);
    return GUINT64_FROM_LE(bytes);
}

/* The one to eight digits of COLUMN, a byte each, with zeros before them. */
static inline guint64 load_digits(const char *line, const Shape *shape, int column)
{
    return load_bytes(line + shape->starts[column]) << shape->spare_bits[column];
}

/* Each step joins neighbours: digits into pairs, pairs into fours, and those into the number. */
static inline guint64 digits_value(guint64 bytes)
{
    bytes = ((bytes & 0x0f0f0f0f0f0f0f0f) * 2561) >> 8 & 0x00ff00ff00ff00ff;
    bytes = (bytes * 6553601) >> 16 & 0x0000ffff0000ffff;
    return (bytes * 42949672960001) >> 32;
}

#ifdef __SSE2__
/* The digits of two numbers, in groups of four. */
static inline __m128i group_digits(guint64 first, guint64 second)
{
    __m128i factor = _mm_set1_epi16(2561);
    /* Hidden from GCC, which would replace the one multiplication with slower shifts and adds. */
    __asm__("" : "+x"(factor));
    __m128i digits =
        _mm_and_si128(_mm_set_epi64x((gint64)second, (gint64)first), _mm_set1_epi8(15));
    __m128i pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, factor), 8);
    return _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
}
#endif

static inline void convert_columns(const char *line, const Shape *shape, LogRow *row)
{
    guint64 client = load_digits(line, shape, CLIENT), number = load_digits(line, shape, NUMBER),
            latency = load_digits(line, shape, LATENCY),
            microsecond = load_digits(line, shape, MICROSECOND);
#ifdef __SSE2__
    __m128i groups =
        _mm_packs_epi32(group_digits(client, number), group_digits(latency, microsecond));
    _mm_storeu_si128((void *)row, _mm_madd_epi16(groups, _mm_set1_epi32(1 << 16 | 10000)));
#else
    row->client = digits_value(client);
    row->number = digits_value(number);
    row->latency = digits_value(latency);
    row->microsecond = digits_value(microsecond);
#endif
    for (int i = EXTRA; G_UNLIKELY(i < shape->width); i++)
        row->extra[i - EXTRA] = digits_value(load_digits(line, shape, i));
}

/*
 * Bitmaps of the spaces and of the digits in a block. The whole block is marked first, because a
 * line can be read only once the end of the one before is known, and that end is found far sooner
 * in these bits than in the text.
 */
typedef struct {
    guint8 *spaces, *digits;
} Marks;

enum { MARKED_AT_ONCE = 16, LONGEST_USUAL_LINE = 48 };

static inline void store_bits(guint8 *bitmap, gsize at, guint16 bits)
{
    bits = GUINT16_TO_LE(bits);
    memcpy(bitmap + at / 8, &bits, sizeof bits);
}

/* The bits for the bytes from AT on. At least the lowest 57 are valid. */
static inline guint64 load_bits(const guint8 *bitmap, guint at)
{
    return load_bytes(bitmap + at / 8) >> at % 8;
}

static inline void mark_bytes(Marks marks, const char *text, gsize at)
{
#ifdef __SSE2__
    __m128i bytes = _mm_loadu_si128((const void *)(text + at));
    /* Moves '9' to the greatest signed byte, so that one comparison finds the digits. */
    __m128i moved = _mm_add_epi8(bytes, _mm_set1_epi8(127 - '9'));
    guint spaces = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')));
    guint digits = _mm_movemask_epi8(_mm_cmpgt_epi8(moved, _mm_set1_epi8(117)));
#else
    const guint64 ones = 0x0101010101010101, tops = 0x80 * ones, gather = 0x0002040810204081;
    guint spaces = 0, digits = 0;
    for (int i = 0; i < MARKED_AT_ONCE; i += 8) {
        guint64 bytes = load_bytes(text + at + i), low = bytes & ~tops, ascii = ~bytes & tops;
        spaces |= (~((low ^ ' ' * ones) + 127 * ones) & ascii) * gather >> 56 << i;
        digits |= (~((low ^ '0' * ones) + 118 * ones) & ascii) * gather >> 56 << i;
    }
#endif
    store_bits(marks.spaces, at, spaces);
    store_bits(marks.digits, at, digits);
}

/*
 * Fails, and leaves SHAPE alone, unless ENDS give a transaction's columns. All but the time must
 * have at most eight digits.
 */
__attribute__((cold)) static gboolean learn_shape(Shape *shape, guint64 ends)
{
    Shape learnt = {.ends = ends, .width = __builtin_popcountll(ends)};
    if (learnt.width < EXTRA || learnt.width > TRANSACTION_COLUMNS)
        return FALSE;
    for (int i = CLIENT, start = 0; i < learnt.width; i++, ends &= ends - 1) {
        int length = __builtin_ctzll(ends) - start;
        if (length == 0 || (i == SECOND ? length != TIME_DIGITS : length > 8))
            return FALSE;
        learnt.starts[i] = start;
        learnt.spare_bits[i] = 64 - 8 * MIN(length, 8);
        start += length + 1;
    }
    *shape = learnt;
    return TRUE;
}

/* The shape of the line at AT, if it is numbers with single spaces between. Sets its LENGTH. */
static inline const Shape *find_shape(Shape *shapes, Marks marks, const char *text, guint at,
                                      guint *length)
{
    guint64 separators = ~load_bits(marks.digits, at);
    guint64 others = (separators & ~load_bits(marks.spaces, at)) | 1ULL << LONGEST_USUAL_LINE;
    guint stop = __builtin_ctzll(others);
    if (G_UNLIKELY(stop == LONGEST_USUAL_LINE || text[at + stop] != '\n'))
        return NULL;
    guint64 ends = separators & (others ^ (others - 1));
    Shape *shape = &shapes[ends * 0x9e3779b97f4a7c15 >> (64 - SHAPE_HASH_BITS)];
    if (G_UNLIKELY(shape->ends != ends) && !learn_shape(shape, ends))
        return NULL;
    *length = stop + 1;
    return shape;
}

PLATFORM_TUNED void log_rows_split(ReaderBlock *block)
{
    static _Thread_local Shape known[1 << SHAPE_HASH_BITS];
    Shape *shapes = known;
    g_byte_array_set_size(block->split, (block->length / SHORTEST_USUAL_LINE + 1) * sizeof(LogRow));
    LogRow *row = (LogRow *)block->split->data;
    const char *text = block->text;
    gsize bitmap_bytes = (block->length + MARKED_AT_ONCE) / 8 + sizeof(guint64);
    g_autofree guint8 *bitmaps = g_malloc0(2 * bitmap_bytes);
    Marks marks = {.spaces = bitmaps, .digits = bitmaps + bitmap_bytes};
    for (gsize at = 0, end = block->length; at < end; at += MARKED_AT_ONCE)
        mark_bytes(marks, text, at);

    guint64 last_head = 0, last_tail = 0;
    for (guint at = 0, end = block->length, length = 0; at < end; at += length) {
        const char *line = text + at;
        const Shape *shape = find_shape(shapes, marks, text, at, &length);
        if (G_UNLIKELY(!shape)) {
            length = (const char *)memchr(line, '\n', end - at) + 1 - line;
            last_head = 0;
            continue;
        }
        /* To see that the second is still the same, its bytes need only be compared. */
        const char *time = line + shape->starts[SECOND];
        guint64 head = load_bytes(time) << 8 | shape->width, tail = load_bytes(time + 2);
        if (G_UNLIKELY(head != last_head || tail != last_tail)) {
            last_head = head;
            last_tail = tail;
            continue;
        }
        convert_columns(line, shape, row);
        row->start = at;
        row->end = at + length;
        row++;
    }
    g_byte_array_set_size(block->split, (guint8 *)row - block->split->data);
}
