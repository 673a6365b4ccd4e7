file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(window_test_support STATIC ${sources})
target_link_libraries(window_test_support PUBLIC test_support stepscope_window)
target_precompile_headers(window_test_support PRIVATE ${STANDARD_HEADERS} <QApplication> <QTest> <QWidget>
    <nlohmann/json.hpp> support/window_fixture.h)
# Some suites run the programs themselves.
add_dependencies(window_test_support stepscope stepscope-cli)
