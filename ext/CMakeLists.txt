function(xlsx_add_extension_sources target)
  xlsx_add_sources(${target} host+table+function rows+import+export+entry)
  target_include_directories(${target} SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
  target_compile_definitions(${target} PRIVATE XLSX_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE $<$<BOOL:${XLSX_WERROR}>:-Werror>)
  target_link_libraries(${target} PRIVATE xlsx_core)
endfunction()

# The loadable extension. It stays loaded, because ICU's caches can't be safely freed.
if(APPLE)
  # zig links no bundles.
  add_library(xlsx SHARED)
else()
  add_library(xlsx MODULE)
endif()
xlsx_add_extension_sources(xlsx)
set_target_properties(xlsx PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                      EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
if(WIN32)
  set_target_properties(xlsx PROPERTIES SUFFIX .dll)
  target_compile_definitions(xlsx PRIVATE XLSX_DLL)
elseif(APPLE)
  set_target_properties(xlsx PROPERTIES SUFFIX .dylib)
  target_link_options(xlsx PRIVATE "LINKER:-dead_strip")
else()
  target_link_options(xlsx PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/entry/exports.map"
                      "LINKER:--as-needed" "LINKER:-z,nodelete")
endif()

# For applications that link SQLite themselves.
add_library(xlsx_static STATIC EXCLUDE_FROM_ALL)
add_library(sqlite-xlsx::static ALIAS xlsx_static)
xlsx_add_extension_sources(xlsx_static)
target_compile_definitions(xlsx_static PRIVATE SQLITE_CORE)
target_include_directories(xlsx_static INTERFACE include)
