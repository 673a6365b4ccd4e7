#pragma once

#include "model/core/quantities.h"
#include "model/findings/facts.h"
#include "model/findings/finding.h"

#include <QCoreApplication>

namespace stepscope {

struct Findings {
    Q_DECLARE_TR_FUNCTIONS(Findings)
};

/// The shares of the step from which a cost is a hint, and a problem.
struct Thresholds {
    double hint = 0.02;
    double problem = 0.05;
};
/// For costs of which every job has some.
constexpr Thresholds kTolerant{.hint = 0.03, .problem = 0.10};
/// For costs that the profile cannot pin on the rule's cause.
constexpr Thresholds kOnlyHint{.hint = 0.05, .problem = std::numeric_limits<double>::infinity()};

/// What a rule is given and where it answers.
class Inquiry {
public:
    Inquiry(const Facts& known, Diagnosis& diagnosis) : facts(known), m_diagnosis(diagnosis) {}

    const Facts& facts;

    /// Nothing if the cost is too small to mention.
    std::optional<Severity> weigh(Nanos cost, Thresholds thresholds = {}) const;
    void add(Finding finding);
    void cannotCheck(const QString& obstacle);
    /// The costliest finding of a rule that ran before, or null.
    const Finding* earlier(std::string_view rule) const;

private:
    Diagnosis& m_diagnosis;
};

// Each is in the file of its rule's name.
void checkSlowRank(Inquiry& inquiry);
void checkInputBound(Inquiry& inquiry);
void checkHostBound(Inquiry& inquiry);
void checkSlowLink(Inquiry& inquiry);
void checkExposedCommunication(Inquiry& inquiry);
void checkPipelineBubble(Inquiry& inquiry);
void checkSlowStep(Inquiry& inquiry);
void checkMemoryGrowth(Inquiry& inquiry);
void checkBlockingSync(Inquiry& inquiry);
void checkExposedCopies(Inquiry& inquiry);
void checkSlowUnit(Inquiry& inquiry);

/// The test of `slow-step`, which the other rules' means depend on.
std::set<StepNumber> outlyingSteps(const std::map<StepNumber, StepCosts>& steps);

/// Adds what the rank's input pipeline says of its wait for data, and the advice for it.
void blameInput(const RankFacts& rank, Finding& finding);
/// Adds what the host did while the rank's device waited for launches, and the advice for it.
void blameHost(const RankFacts& rank, Finding& finding);

/// Joins two sentences, of which either may be empty.
QString joined(const QString& first, const QString& second);

} // namespace stepscope
