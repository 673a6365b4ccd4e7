#pragma once

#include <QString>

#include <optional>
#include <string>
#include <vector>

namespace stepscope {

class Rank;

enum class ProfilePart : std::uint8_t { StepTrace, Queues, Pipeline, Operators, Timeline };

/// Why an importer has nothing for a part, so that its card can say so.
struct MissingPart {
    ProfilePart part = ProfilePart::StepTrace;
    bool failed = false; ///< Its file is there but unusable.
    std::string message; ///< Marked with QT_TRANSLATE_NOOP("Notes", ...). %1 is the detail, if it has one.
    std::string detail;

    QString text() const;
};

struct MissingParts {
    static constexpr const char* kResultName = "missing-parts";
    std::vector<MissingPart> all; ///< Failures first.
};

std::optional<MissingPart> whyMissing(const Rank& rank, ProfilePart part);

} // namespace stepscope
