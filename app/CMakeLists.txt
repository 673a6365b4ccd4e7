file(GLOB common CONFIGURE_DEPENDS common/*.cpp)
add_library(stepscope_app STATIC ${common})
target_link_libraries(stepscope_app PUBLIC stepscope_importers stepscope_demo CLI11::CLI11)
target_compile_definitions(stepscope_app PUBLIC STEPSCOPE_VERSION="${PROJECT_VERSION}")
include(${PROJECT_SOURCE_DIR}/i18n/translations.cmake)
embed_translations(stepscope_app)

file(GLOB cli CONFIGURE_DEPENDS cli/*.cpp)
add_executable(stepscope-cli ${cli})
target_link_libraries(stepscope-cli PRIVATE stepscope_app)
target_precompile_headers(stepscope-cli PRIVATE ${STANDARD_HEADERS})

add_subdirectory(window)
