# What `cmake --install` and `./dev package` ship. The recorder has its own rules.
install(TARGETS stepscope-cli COMPONENT cli)
install(FILES man/stepscope-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT cli)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
    RENAME stepscope-cli COMPONENT cli)
install(FILES stepscope-index.sbatch DESTINATION ${CMAKE_INSTALL_DATADIR}/stepscope COMPONENT cli)
install(DIRECTORY ../docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/stepscope-cli/manual COMPONENT cli)

install(TARGETS stepscope COMPONENT window)
install(FILES man/stepscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT window)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
    RENAME stepscope COMPONENT window)
install(FILES stepscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT window)
install(FILES org.stepscope.Stepscope.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo COMPONENT window)
install(FILES ../resources/icons/stepscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
    COMPONENT window)

set(CPACK_DEBIAN_CLI_PACKAGE_NAME stepscope-cli)
set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME stepscope)
set(CPACK_DEBIAN_RECORDER_PACKAGE_NAME libstepscope-recorder-dev)
set(CPACK_COMPONENTS_ALL cli window recorder)
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
    string(TOUPPER ${component} upper)
    install(FILES copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${CPACK_DEBIAN_${upper}_PACKAGE_NAME}
        COMPONENT ${component})
endforeach()

set(CPACK_PACKAGE_CONTACT "The Stepscope maintainers <maintainers@stepscope.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "viewer for profiles of machine-learning jobs")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command line, for cluster nodes and CI. It needs no graphical library.")
set(CPACK_DEBIAN_WINDOW_DESCRIPTION "The window: findings, rank tables, timeline, operators, communication and memory.")
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS "qt6-qpa-plugins")
set(CPACK_DEBIAN_WINDOW_PACKAGE_RECOMMENDS "stepscope-cli, fonts-inter, fonts-wqy-microhei | fonts-noto-cjk, qt6-translations-l10n")
set(CPACK_DEBIAN_RECORDER_DESCRIPTION "A small library with which C++ programs record traces for Stepscope.")
set(CPACK_DEBIAN_RECORDER_PACKAGE_SECTION libdevel)
include(CPack)
