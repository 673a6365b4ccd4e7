#pragma once

#include "model/core/file.h"
#include "model/store/run.h"

#include <map>

namespace stepscope {

/// Some ranks of a run, as they are named to the host that holds them.
struct FarRanks {
    struct Member {
        int number = 0;
        std::uint64_t index = 0; ///< BlobSource::id(), or 0 if it has not loaded.
    };
    std::vector<Member> ranks;
    std::vector<Member> companions;
    std::optional<StepNumber> onlyStep;
};

/// The connection to the host on which a run lies. Any thread may use it.
class FarSide : public std::enable_shared_from_this<FarSide> {
public:
    struct Question {
        std::string name;
        std::uint64_t layout = 0; ///< Of its arguments and its answer.
        FarRanks about;
        std::string arguments;
    };

    FarSide() = default;
    virtual ~FarSide() = default;
    Q_DISABLE_COPY_MOVE(FarSide)

    /// Gives the answer for a codec::Decoder, and throws what the work threw there.
    virtual std::string ask(const Question& question, const std::stop_token& stop) = 0;
    /// To throw for an answer that cannot be decoded.
    virtual Error malformed() const = 0;

    /// For the user, while the connection is down. It never waits.
    virtual QString trouble() const = 0;
    /// While patient, a question outlasts any number of attempts to connect again. Otherwise it outlasts one.
    virtual void setPatient(bool isPatient) = 0;
    /// All questions fail from now on.
    virtual void close() = 0;
};

/// Whom to ask about some ranks. False if they lie on this host.
class Far {
public:
    explicit Far(const Run& run);
    /// Without numbers, the ranks are numbered from 0.
    explicit Far(std::span<const Rank* const> ranks, std::span<const int> numbers = {});
    explicit Far(const Rank& rank, int number = 0);

    explicit operator bool() const { return side != nullptr; }

    FarSide* side = nullptr;
    FarRanks about;
};

struct FarHandler {
    std::uint64_t layout = 0;
    /// From encoded arguments, with their padding, to an encoded answer.
    std::function<std::string(const RunPtr&, std::string_view, const std::stop_token&)> answer;
};

/// By the names of their questions.
std::map<std::string, FarHandler>& farHandlers();

/// Work that reads too much to bring it over a network, and so is done where the ranks lie. Define each once,
/// as a constant beside the function that it stands for.
template <typename Arguments, typename Answer>
class FarWork {
public:
    /// The run holds the ranks that were asked about.
    using Work = Answer (*)(const RunPtr&, const Arguments&, const std::stop_token&);

    FarWork(const char* name, Work work) : m_name(name)
    {
        farHandlers()[name] = {
            kLayout, [work](const RunPtr& run, std::string_view arguments, const std::stop_token& stop) {
                return codec::encode(work(run, codec::decode<Arguments>(arguments), stop));
            }};
    }

    Answer ask(const Far& far, const Arguments& arguments, const std::stop_token& stop = {}) const
    {
        try {
            return codec::decode<Answer>(
                far.side->ask({m_name, kLayout, far.about, codec::encode(arguments)}, stop));
        } catch (const codec::Malformed&) {
            throw far.side->malformed();
        }
    }

private:
    static constexpr std::uint64_t kLayout = codec::kLayout<std::pair<Arguments, Answer>>;
    const char* m_name;
};

/// The rank that a question about one rank is about.
inline const Rank& onlyRankOf(const RunPtr& run)
{
    return *run->ranks.at(0).rank;
}

/// The host has no stepscope-cli of this version.
class ProgramMissing : public Error {
public:
    using Error::Error;

    /// Copies the matching build into the user's cache folder there. Null if there is none to copy.
    std::function<void(const std::stop_token&)> copy;
};

} // namespace stepscope
