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

/// A cost that is worth mentioning.
struct Verdict {
    Severity severity = Severity::Hint;
    Nanos cost = 0;
    std::optional<WhatIf> fix;  ///< Nothing if the cost is measured.
    std::optional<Nanos> alone; ///< What it wins by itself, if the cost is that with a faster host.
};

/// What a rule is given and where it answers.
class Inquiry {
public:
    Inquiry(const Facts& known, Diagnosis& diagnosis) : facts(known), m_diagnosis(diagnosis) {}

    const Facts& facts;

    /// Nothing if the cost is too small to mention.
    std::optional<Severity> weigh(Nanos cost, Thresholds thresholds = {}) const;
    /// What the replay gains from a fix. There must be a replay.
    Nanos gainOf(const WhatIf& fix) const;
    /// Takes the replay's gain, or `measured` for a run that has no replay. Also nothing if the fixes of
    /// earlier findings win most of it already, as it is then their symptom.
    std::optional<Verdict> judge(const WhatIf& fix, Nanos measured, Thresholds thresholds = {}) const;
    /// The same for less work on the device. If that would only leave the device waiting for the host, which
    /// is no cause by itself, the two are judged as one.
    std::optional<Verdict> judgeOnDevice(const WhatIf& fix, Nanos measured, Thresholds thresholds = {}) const;
    void add(Finding finding);
    /// With the verdict's severity, cost and fix.
    void add(Finding finding, Verdict verdict);
    void cannotCheck(const QString& obstacle);
    /// The costliest finding of a rule that ran before, or null.
    const Finding* earlier(std::string_view rule) const;

private:
    Diagnosis& m_diagnosis;
    WhatIf m_earlierFixes;
    mutable std::optional<Nanos> m_earlierGain;
};

void checkSlowRank(Inquiry& inquiry);
void checkInputBound(Inquiry& inquiry);
void checkHostBound(Inquiry& inquiry);
void checkSlowLink(Inquiry& inquiry);
void checkExposedCommunication(Inquiry& inquiry);
void checkPipelineBubble(Inquiry& inquiry);
void checkSlowStep(Inquiry& inquiry);
void checkMemoryGrowth(Inquiry& inquiry);
void checkOutOfMemory(Inquiry& inquiry);
void checkFragmentation(Inquiry& inquiry);
void checkMemoryPeak(Inquiry& inquiry);
void checkBlockingSync(Inquiry& inquiry);
void checkExposedCopies(Inquiry& inquiry);
void checkSlowUnit(Inquiry& inquiry);
void checkUnfused(Inquiry& inquiry);
void checkPrecision(Inquiry& inquiry);
void checkMisaligned(Inquiry& inquiry);
void checkAllocator(Inquiry& inquiry);
void checkCompiling(Inquiry& inquiry);
void checkGarbageCollection(Inquiry& inquiry);
void checkThrottling(Inquiry& inquiry);
void checkUnalignedTransfers(Inquiry& inquiry);
void checkRetransmission(Inquiry& inquiry);

/// Whether its transfer, and not the wait for a member, timed out.
bool wasResent(const Collectives& all, const Collective& collective);

/// The test of `slow-step`, which the other rules' means depend on.
std::set<StepNumber> outlyingSteps(const std::map<StepNumber, StepCosts>& steps);

/// Adds what the rank's input pipeline says of its wait for data, and the advice for it.
void blameInput(const RankFacts& rank, Finding& finding);
/// Adds what the host did while the rank's device waited for launches, and the advice for it.
void blameHost(const RankFacts& rank, Finding& finding);

/// The operators in which one rank computes longer than another.
struct HeavierOperators {
    std::string first; ///< Empty if none stands out.
    QString text;
};
HeavierOperators heavierOperators(const Facts& facts, const RankFacts& slow, const RankFacts& peer);
/// Names the innermost module and the line of the longest kernel, as a sentence. Either may be empty.
QString originText(std::string_view module, std::string_view source);
/// Which line of Python a thread was in at that time, as a sentence. Empty without Python frames.
QString pythonLineAt(const Rank& rank, TrackId thread, Nanos time, const std::stop_token& stop);
/// Orders the fixes of the sorted findings.
std::vector<PlannedFix> planOf(const Inquiry& inquiry, std::span<const Finding> findings);

/// Joins two sentences, of which either may be empty.
QString joined(const QString& first, const QString& second);

} // namespace stepscope
