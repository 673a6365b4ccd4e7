#pragma once

#include "model/run/replay/what_if.h"
#include "model/table/report.h"

#include <QString>

#include <optional>
#include <string>
#include <vector>

// Why the step is slow. All text is translated, and may quote names from the profile.
namespace stepscope {

enum class Severity : std::uint8_t { Hint, Problem };

/// Where the window shows what a finding rests on: a place on the timeline, or else a page.
struct Evidence {
    std::string page;
    std::string subject; ///< What the page selects.
    std::optional<int> rank;
    std::optional<StepNumber> step;
    std::optional<Place> place;
};

/// A slow rank, one that is not, and a step in which the two differ.
struct Contrast {
    int slow = 0;
    int peer = 0;
    std::optional<StepNumber> step;
};

struct Finding {
    std::string rule;
    Severity severity = Severity::Hint;
    std::optional<int> rank;   ///< The one at fault. Nothing if the ranks share the cause.
    std::string subject;       ///< The operator, link, stage, step or device concerned.
    std::optional<Nanos> cost; ///< What fixing it could win in each step.
    QString title;             ///< A few words, without the cost.
    QString message;           ///< One sentence.
    QString detail;            ///< The numbers behind it.
    QString advice;
    Evidence evidence;
    std::optional<Contrast> contrast;  ///< If the timeline can show them side by side.
    std::optional<WhatIf> fix;         ///< If the cost is the replay's.
    std::optional<std::int64_t> bytes; ///< The memory that fixing it could win.
};

/// A fix, made after those before it in the plan.
struct PlannedFix {
    std::size_t finding = 0; ///< Into Diagnosis::findings.
    Nanos gain = 0;
    Nanos stepTime = 0; ///< After it.
};

/// How one rule fared.
struct Check {
    std::string rule;
    bool found = false;
    QString obstacle; ///< What the profile lacks for it and how to record that. Empty if it was checked.
};

struct Diagnosis {
    std::vector<Finding> findings;     ///< Problems before hints, and the costliest of each first.
    std::vector<PlannedFix> plan;      ///< The fixes in their best order.
    std::vector<Check> checks;         ///< One for each rule that applies to this kind of profile.
    std::optional<Nanos> stepTime;     ///< The mean, which shares are of.
    std::optional<Nanos> notComputing; ///< A step, if that is too much for nothing to stand out.
    QString stepRemark;                ///< Where the steps come from, and which do not count.
    QString deviceVerdict;             ///< Where the time of a device that nothing stalls goes.
    bool isReplayed = false;           ///< Its steps can be.
    bool isInformed = false;           ///< Some rule had something to check.

    bool isSound() const;
    /// Whether the headline is the first finding's message. A small hint yields to the device's verdict.
    bool leadsWithFinding() const;
    QString headline() const;
    /// What to say under the headline.
    QString explanation() const;
    /// "96.0 ms · 23.3%". Empty without a cost.
    QString costText(const Finding& finding) const;
    /// Each reason that kept rules from being checked, after the names of those rules.
    QStringList obstacles() const;
};

/// Of the loaded ranks together, in one step or in all. It reads small stored results, and the events of a
/// suspect rank or two.
Diagnosis diagnose(const RunPtr& run, std::optional<StepNumber> step = {}, const std::stop_token& stop = {});

/// "problem" or "hint".
std::string_view severityKey(Severity severity);
/// Translated.
QString severityTitle(Severity severity);

} // namespace stepscope
