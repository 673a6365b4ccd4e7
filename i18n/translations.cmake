find_package(Qt6 REQUIRED COMPONENTS LinguistTools)

# Embeds the translations in a target, under :/i18n.
function(embed_translations target)
    file(GLOB translations ${PROJECT_SOURCE_DIR}/i18n/*.ts)
    qt_add_translation(compiled ${translations} OPTIONS -silent)
    qt_add_resources(${target} translations PREFIX /i18n BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
endfunction()

# Building this brings the .ts files up to date with the sources.
set(scan Qt6::lupdate -locations none -no-obsolete -I . app importers model views)
add_custom_target(update-translations
    COMMAND ${scan} -ts i18n/stepscope_zh_CN.ts
    COMMAND ${scan} -pluralonly -ts i18n/stepscope_en.ts
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
