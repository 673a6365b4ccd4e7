find_program(LRELEASE lrelease HINTS /usr/lib/qt6/bin ${QT6_INSTALL_PREFIX}/lib/qt6/bin REQUIRED)

# Embeds the translations in a target, under :/i18n.
function(embed_translations target)
    file(GLOB translations ${PROJECT_SOURCE_DIR}/i18n/*.ts)
    foreach(source IN LISTS translations)
        cmake_path(GET source STEM name)
        set(result ${CMAKE_CURRENT_BINARY_DIR}/${name}.qm)
        add_custom_command(OUTPUT ${result} DEPENDS ${source} COMMAND ${LRELEASE} -silent ${source} -qm ${result})
        list(APPEND compiled ${result})
    endforeach()
    qt_add_resources(${target} translations PREFIX /i18n BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
endfunction()
