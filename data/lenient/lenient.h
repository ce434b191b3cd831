/* Put before a C or C++ program that compiles only under Visual Studio or an older compiler: the
 * headers that those bring in unasked, and Microsoft's own names. */
#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <string>
#include <tuple>
#endif

/* The sizes that these take besides are ignored after the last conversion, and numbers have none.
 */
#define scanf_s scanf
#define sscanf_s sscanf
#define fscanf_s fscanf
#define printf_s printf
#define memcpy_s(to, room, from, bytes) memcpy(to, from, bytes)
#define freopen_s(file, name, mode, stream) ((*(file) = freopen(name, mode, stream)) == NULL)
#define __int64 long long
