#pragma once

#include "model/store/far_side.h"

#include <QCoreApplication>

namespace stepscope::remote {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Remote)
};

/// Both ends must have the same. It holds only letters, digits, dots and hyphens.
std::string buildName();
/// The line with which the far program starts to speak.
std::string greeting();

// Then both ends send messages, each as frames of one id: any number of parts, and one of another kind.
enum class FrameKind : std::uint32_t { Part, Question, Cancel, News, Answer, Failure, Heartbeat };

struct FrameHeader {
    std::uint32_t size = 0;
    std::uint32_t id = 0;
    FrameKind kind = FrameKind::Part;
};

/// `write` gets whole frames, so that those of several threads can take turns.
void sendMessage(std::uint32_t id, FrameKind kind, std::string_view bytes, const TextSink& write);

struct Message {
    std::uint32_t id = 0;
    FrameKind kind = FrameKind::Part;
    std::vector<std::string> parts;

    /// For a codec::Decoder. Throws codec::Malformed.
    std::string bytes() const;
};

/// Puts messages together from untrusted bytes.
class MessageReader {
public:
    /// `read` fills the buffer, or returns false at the end.
    explicit MessageReader(std::function<bool(void*, std::size_t)> read) : m_read(std::move(read)) {}

    /// Nothing at the end. Throws codec::Malformed past the limits.
    std::optional<Message> next();

private:
    std::function<bool(void*, std::size_t)> m_read;
    std::map<std::uint32_t, std::vector<std::string>> m_unfinished;
    std::size_t m_partsHeld = 0;
};

// The questions that are no FarWork.
constexpr const char* kOpenQuestion = "open";
constexpr const char* kReadQuestion = "read";
constexpr const char* kPackQuestion = "pack";

struct Opening {
    std::vector<Path> paths;
    Path indexFolder;
    std::vector<int> ranks;
    bool rebuilds = false;
    std::string stepMarker;
};

struct RunOutline {
    struct Entry {
        int number = 0;
        Path location;
        QString error;
        std::uint64_t index = 0; ///< As in FarRanks.
    };
    std::string name;
    std::vector<Entry> ranks;
    std::vector<Entry> companions;
    QStringList remarks;

    bool isSound() const;
};

struct OpeningNews {
    std::optional<RunOutline> run;
    std::uint64_t bytesDone = 0;
    std::uint64_t bytesInAll = 0;
};

struct BlobWish {
    std::uint64_t index = 0;
    BlobKey key;
};

struct Reading {
    std::vector<BlobWish> wishes;
    std::uint64_t enoughBytes = 0; ///< Once the answer has these, further wishes are left out.
};
/// For the first wishes, in their order.
using ReadBlobs = std::vector<std::optional<BlobSource::Parts>>;

struct Failure {
    enum class Kind : std::uint8_t { Error, Usage, Damage, Runs };
    Kind kind = Kind::Error;
    QString message;
    std::vector<SeveralRuns::Choice> choices;

    static Failure of(const std::exception& thrown);
    /// As the exception that it was, with the host's name in it.
    [[noreturn]] void raise(const std::string& host) const;
};

} // namespace stepscope::remote
