find_package(Qt6 REQUIRED COMPONENTS LinguistTools)

# Embeds the translations in a target, under :/i18n.
function(embed_translations target)
    file(GLOB translations ${PROJECT_SOURCE_DIR}/i18n/*.ts)
    qt_add_translation(compiled ${translations} OPTIONS -silent)
    qt_add_resources(${target} translations PREFIX /i18n BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
endfunction()
