#include "model/remote/server.h"

#include "model/core/child_process.h"
#include "model/remote/served_run.h"

#include <QScopeGuard>
#include <QThreadPool>

#include <thread>

namespace stepscope::remote {
namespace {

/// No shell has seen the path, and ssh has started us in the home folder.
Path fromHome(const Path& path)
{
    if (path.empty() || *path.begin() == "~")
        return Path(qgetenv("HOME").toStdString()) / (path.empty() ? path : path.lexically_relative("~"));
    return std::filesystem::absolute(path);
}

class Server {
public:
    explicit Server(const LocalOpener& open) : m_open(open)
    {
        std::tie(m_input, m_output) = platform::takeStandardStreams();
        m_pool.setMaxThreadCount(kMostAtOnce);
    }

    void run()
    {
        write(greeting());
        const std::jthread heart([this](const std::stop_token& stop) { beat(stop); });
        const auto stopAll = qScopeGuard([this] {
            cancel(std::nullopt);
            m_pool.waitForDone();
        });
        MessageReader reader([this](void* data, std::size_t size) {
            return platform::read(m_input, data, size) == std::int64_t(size);
        });
        while (const auto message = reader.next()) {
            if (message->kind == FrameKind::Cancel)
                cancel(message->id);
            else
                start(message->id, codec::decode<FarSide::Question>(message->bytes()));
        }
    }

private:
    static constexpr int kMostAtOnce = 32;

    void write(std::string_view bytes)
    {
        const std::scoped_lock lock(m_writing);
        platform::append(m_output, bytes.data(), bytes.size()); // If that fails, the input ends too.
    }

    void send(std::uint32_t id, FrameKind kind, std::string_view bytes)
    {
        sendMessage(id, kind, bytes, [this](std::string_view frame) { write(frame); });
    }

    void beat(const std::stop_token& stop)
    {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        while (!std::condition_variable_any().wait_for(lock, stop, std::chrono::seconds(3),
                                                       [&] { return stop.stop_requested(); }))
            send(0, FrameKind::Heartbeat, {});
    }

    /// Without an id, all.
    void cancel(std::optional<std::uint32_t> id)
    {
        const std::scoped_lock lock(m_mutex);
        for (auto& [own, source] : m_running) {
            if (id.value_or(own) == own)
                source.request_stop();
        }
    }

    void start(std::uint32_t id, FarSide::Question question)
    {
        if (question.name == kOpenQuestion)
            m_run.setOpening(true);
        question.arguments.append(codec::kPadding, '\0');
        const std::scoped_lock lock(m_mutex);
        m_pool.start([this, id, question = std::move(question), stop = m_running[id].get_token()] {
            try {
                send(id, FrameKind::Answer, answer(id, question, stop));
            } catch (const std::exception& failure) {
                send(id, FrameKind::Failure, codec::encode(Failure::of(failure)));
            }
            const std::scoped_lock done(m_mutex);
            m_running.erase(id);
        });
    }

    std::string answer(std::uint32_t id, const FarSide::Question& question, const std::stop_token& stop)
    {
        const TextSink tell = [&](std::string_view news) { send(id, FrameKind::News, news); };
        if (question.name == kOpenQuestion)
            return codec::encode(open(codec::decode<Opening>(question.arguments), tell, stop));
        if (question.name == kReadQuestion)
            return codec::encode(read(codec::decode<Reading>(question.arguments), stop));
        const RunPtr run = m_run.runOf(question.about, stop);
        if (question.name == kPackQuestion) {
            run->pack(*run, codec::decode<PackContent>(question.arguments), tell, stop);
            return {};
        }
        const auto handler = farHandlers().find(question.name);
        if (handler == farHandlers().end() || handler->second.layout != question.layout)
            throw Error(Text::tr("The program there is of another build, though its version is the same."));
        return handler->second.answer(run, question.arguments, stop);
    }

    RunOutline open(Opening opening, const TextSink& tell, const std::stop_token& stop)
    {
        const auto over = qScopeGuard([this] { m_run.setOpening(false); });
        std::ranges::transform(opening.paths, opening.paths.begin(), fromHome);
        if (!opening.indexFolder.empty())
            opening.indexFolder = fromHome(opening.indexFolder);
        std::chrono::steady_clock::time_point lastTold;
        const OpenObserver observer{
            .changed =
                [&](const RunPtr& run) {
                    const auto now = std::chrono::steady_clock::now();
                    if (now - lastTold < std::chrono::milliseconds(500))
                        return;
                    lastTold = now;
                    tell(codec::encode(OpeningNews{m_run.publish(run)}));
                },
            .progressed = [&](std::uint64_t done,
                              std::uint64_t inAll) { tell(codec::encode(OpeningNews{{}, done, inAll})); }};
        return m_run.publish(m_open(opening, observer, stop));
    }

    ReadBlobs read(const Reading& reading, const std::stop_token& stop)
    {
        ReadBlobs blobs;
        std::uint64_t bytes = 0;
        for (const BlobWish& wish : reading.wishes) {
            if (!blobs.empty() && bytes >= reading.enoughBytes)
                break;
            if (const auto& parts =
                    blobs.emplace_back(m_run.entryOf(wish.index, stop).rank->index().read(wish.key))) {
                for (const std::string& part : *parts)
                    bytes += part.size();
            }
        }
        return blobs;
    }

    const LocalOpener& m_open;
    int m_input = -1;
    int m_output = -1;
    std::mutex m_writing;
    std::mutex m_mutex;
    std::map<std::uint32_t, std::stop_source> m_running;
    ServedRun m_run;
    QThreadPool m_pool; ///< Apart from that of parallelFor(), as its threads mostly wait.
};

} // namespace

void serve(const LocalOpener& open)
{
    Server(open).run();
}

} // namespace stepscope::remote
