# The extension with every dependency linked in. build.py configures this for each target.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE None CACHE STRING "")
set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
project(sqlite-xlsx-release LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-O2 -g0 -DNDEBUG -ffunction-sections -fdata-sections "-ffile-prefix-map=${SOURCES}/=")
add_link_options(-O2 -s)
# zig takes fewer options through -Xlinker, which CMake would use for a clang.
foreach(language C CXX)
  set(CMAKE_${language}_LINKER_WRAPPER_FLAG -Wl,)
  set(CMAKE_${language}_LINKER_WRAPPER_FLAG_SEP ,)
endforeach()

# A static library of the files that match the patterns within `folder`.
function(add_dependency name folder)
  list(TRANSFORM ARGN PREPEND "${SOURCES}/${folder}/")
  file(GLOB files ${ARGN})
  add_library(${name} STATIC ${files})
  target_compile_options(${name} PRIVATE -w)
endfunction()

include(icu_files.cmake)
list(TRANSFORM icu_common REPLACE ".+" "common/\\0.cpp")
list(TRANSFORM icu_i18n REPLACE ".+" "i18n/\\0.cpp")
add_dependency(icu icu/source ${icu_common} ${icu_i18n})
target_include_directories(icu SYSTEM PUBLIC "${SOURCES}/icu/source/common" "${SOURCES}/icu/source/i18n")
target_compile_definitions(icu
  PUBLIC U_STATIC_IMPLEMENTATION UCONFIG_NO_BREAK_ITERATION UCONFIG_NO_COLLATION UCONFIG_NO_FILE_IO UCONFIG_NO_IDNA
         UCONFIG_NO_SERVICE UCONFIG_NO_TRANSLITERATION U_CHARSET_IS_UTF8
  PRIVATE U_COMMON_IMPLEMENTATION U_I18N_IMPLEMENTATION U_ENABLE_DYLOAD=0 U_HAVE_TZFILE=0)
target_compile_options(icu PRIVATE -Os -fno-exceptions)
set_target_properties(icu PROPERTIES CXX_STANDARD 11)

add_library(embedded_data STATIC embedded_data.c)
target_compile_options(embedded_data PRIVATE -std=c23 "--embed-dir=${DATA}")
target_include_directories(embedded_data SYSTEM PRIVATE "${SOURCES}/icu/source/common")
target_link_libraries(icu PRIVATE embedded_data)

# Only the local time zone, which we never ask for, would need a framework of Apple's.
set(cctz_folder abseil/absl/time/internal/cctz/src)
file(READ "${SOURCES}/${cctz_folder}/time_zone_lookup.cc" lookup)
string(REPLACE "defined(__APPLE__)" 0 lookup "${lookup}")
file(GENERATE OUTPUT time_zone_lookup.cc CONTENT "${lookup}")
add_dependency(cctz ${cctz_folder} time_zone_fixed.cc time_zone_i[fmn]*.cc time_zone_libc.cc time_zone_posix.cc)
target_sources(cctz PRIVATE "${PROJECT_BINARY_DIR}/time_zone_lookup.cc" embedded_zones.cpp)
target_include_directories(cctz SYSTEM PUBLIC include "${SOURCES}/abseil" PRIVATE "${SOURCES}/${cctz_folder}" "${DATA}")
set_target_properties(cctz PROPERTIES CXX_STANDARD 17)
target_link_libraries(cctz PRIVATE embedded_data)

add_dependency(fmt fmtlib src/format.cc)
target_include_directories(fmt SYSTEM PUBLIC "${SOURCES}/fmtlib/include")

add_dependency(mbedtls mbedtls/library aes.c aesni.c base64.c cipher.c cipher_wrap.c constant_time.c gcm.c md.c
               md5.c platform_util.c sha*.c)
target_include_directories(mbedtls SYSTEM PUBLIC include "${SOURCES}/mbedtls/include")
target_compile_definitions(mbedtls PUBLIC "MBEDTLS_CONFIG_FILE=<mbedtls_features.h>")

add_dependency(argon2 argon2/src argon2.c blake2/blake2b.c core.c encoding.c ref.c)
target_include_directories(argon2 SYSTEM PUBLIC "${SOURCES}/argon2/include")
target_compile_definitions(argon2 PRIVATE ARGON2_NO_THREADS)

add_dependency(gumbo gumbo-parser/src *.c)
target_include_directories(gumbo SYSTEM PUBLIC "${SOURCES}/gumbo-parser/src")

include(isal.cmake)

set(BUILD_SHARED_LIBS OFF)
foreach(part TOOLS EXAMPLES TESTS DOCS PKGCONFIG)
  set(EXPAT_BUILD_${part} OFF)
endforeach()
set(EXPAT_SHARED_LIBS OFF)
# Debian's patches expect XML_DTD to be 1, and expat's own configuration would define it as nothing.
set(EXPAT_DTD OFF)
add_subdirectory("${SOURCES}/expat/expat" expat EXCLUDE_FROM_ALL)
target_compile_definitions(expat PRIVATE XML_DTD=1)
target_compile_options(expat PRIVATE -w)

# ISA-L does our inflating, but libzip can't be built without zlib.
add_dependency(zlib zlib adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
target_compile_definitions(zlib PRIVATE fdopen=fdopen)
set(ZLIB_INCLUDE_DIR "${SOURCES}/zlib" CACHE PATH "")
add_library(ZLIB::ZLIB INTERFACE IMPORTED)
target_link_libraries(ZLIB::ZLIB INTERFACE zlib)
target_include_directories(ZLIB::ZLIB INTERFACE "${ZLIB_INCLUDE_DIR}")
set(ZLIB_LIBRARY zlib CACHE STRING "")
foreach(option ENABLE_BZIP2 ENABLE_LZMA ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL
        ENABLE_WINDOWS_CRYPTO BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC LIBZIP_DO_INSTALL)
  set(${option} OFF)
endforeach()
add_subdirectory("${SOURCES}/libzip" libzip EXCLUDE_FROM_ALL)
target_compile_options(zip PRIVATE -w -Wno-incompatible-function-pointer-types -Wno-implicit-function-declaration)

add_library(xlsx_dependencies INTERFACE)
target_link_libraries(xlsx_dependencies INTERFACE icu cctz fmt mbedtls argon2 gumbo isal expat zip
                      $<$<PLATFORM_ID:Linux>:pthread>)
foreach(package libboost1.74-dev libfast-float-dev libhowardhinnant-date-dev libsqlite3-dev nlohmann-json3-dev)
  target_include_directories(xlsx_dependencies SYSTEM INTERFACE "${SOURCES}/${package}/usr/include")
endforeach()

target_include_directories(xlsx_dependencies SYSTEM INTERFACE "${SOURCES}/libzip/lib")

# Our own code is optimized as in the ordinary build. Apple's systems need the frame pointer.
add_compile_options(-O3 $<$<NOT:$<PLATFORM_ID:Darwin>>:-fomit-frame-pointer>)
add_subdirectory(../.. project)
if(APPLE)
  set_property(TARGET xlsx PROPERTY CXX_LINKER_LAUNCHER
               "${PYTHON}" -B "${PROJECT_SOURCE_DIR}/link_for_mac.py" ${CMAKE_SYSTEM_PROCESSOR})
endif()
