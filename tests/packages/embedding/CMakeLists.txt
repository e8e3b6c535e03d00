cmake_minimum_required(VERSION 3.21)
project(embedding C CXX)

include(FetchContent)
FetchContent_Declare(sqlite-xlsx GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${COMMIT}")
FetchContent_MakeAvailable(sqlite-xlsx)
find_package(SQLite3 REQUIRED)

add_executable(embedding main.c)
target_link_libraries(embedding PRIVATE sqlite-xlsx::static SQLite::SQLite3)
