# Uses ccache and mold where they are installed.
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The base directory lets checkouts share results; the sloppiness lets precompiled headers be cached.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_INODECACHE=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

set(STANDARD_HEADERS
    <algorithm> <array> <atomic> <charconv> <cmath> <filesystem> <functional> <map> <memory> <mutex>
    <numeric> <optional> <ranges> <set> <span> <stop_token> <string> <unordered_map> <variant> <vector>
    <QCoreApplication> <QString> <QStringList>)
