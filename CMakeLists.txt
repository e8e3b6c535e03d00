cmake_minimum_required(VERSION 3.21)
project(sqlite-xlsx VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "SQLite extension that reads spreadsheets as typed rows and writes reports")

option(XLSX_BUILD_TESTS "Build the tests, which need doctest, RapidCheck and Python" OFF)
option(XLSX_WERROR "Treat warnings in core/ and ext/ as errors" $ENV{XLSX_WERROR})
option(XLSX_FEW_UNITS "Compile folders together, for a quick first build. Turn it off for quick rebuilds." ON)
set(XLSX_SANITIZE "" CACHE STRING "Sanitizers for everything that is built, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(XLSX_SANITIZE)
  add_compile_options(-fsanitize=${XLSX_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${XLSX_SANITIZE})
endif()

# Compiles each folder as one unit, which takes a third of the time and inlines across its files. A subfolder
# belongs to that unit, unless it is named later. Under XLSX_FEW_UNITS, folders that are joined by + share a unit.
function(xlsx_add_sources target)
  foreach(unit IN LISTS ARGN)
    string(REPLACE + ";" folders "${unit}")
    foreach(folder IN LISTS folders)
      file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
      string(MAKE_C_IDENTIFIER "${folder}" group)
      if(XLSX_FEW_UNITS)
        string(MAKE_C_IDENTIFIER "${unit}" group)
      endif()
      target_sources(${target} PRIVATE ${sources})
      set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # In a unit of many folders, one source's private names would seem to be shadowed by the next.
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${XLSX_FEW_UNITS}>>:-Wshadow>)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-plt>
                         -Wall -Wextra -Wpedantic -Wconversion
                         "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
  # The same results on ARM, where char is otherwise unsigned and a * b + c is rounded only once.
  target_compile_options(${target} PRIVATE -fsigned-char -ffp-contract=off)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC 12 warns falsely of overlap in std::string, and of internal types in a unity build.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-subobject-linkage)
  endif()
endfunction()

# A build that brings its own libraries, as the target xlsx_dependencies, brings SQLite's headers too.
if(NOT TARGET xlsx_dependencies)
  find_package(SQLite3 3.40 REQUIRED)
endif()

add_subdirectory(core)
add_subdirectory(ext)
if(PROJECT_IS_TOP_LEVEL)
  include(packaging/packages.cmake)
endif()

if(XLSX_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
