#include "tests/support/sample_files.h"

namespace stepscope::test {

void addSampleFiles(const std::vector<std::string>& folders, bool (*isWanted)(const Json&))
{
    REQUIRE_SAMPLES();
    QTest::addColumn<QString>("folder");
    QTest::addColumn<QString>("file");
    for (const std::string& folder : folders) {
        const Json expected = sampleJson(folder + "/expected.json");
        for (const auto& [file, values] : expected["files"].items()) {
            if (!isWanted || isWanted(values))
                QTest::newRow(file.c_str()) << toQString(folder) << toQString(file);
        }
    }
}

SampleFile::SampleFile()
{
    QFETCH(QString, folder);
    QFETCH(QString, file);
    expected = sampleJson(folder.toStdString() + "/expected.json")["files"][file.toStdString()];
    run = workspace.open(samplePath((folder + u'/' + file).toStdString()));
}

} // namespace stepscope::test
