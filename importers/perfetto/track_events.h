#pragma once

#include "importers/perfetto/sequence.h"

namespace stepscope {

/// Slices have no length until their begins and ends are paired.
enum class Half : std::uint8_t { Begin, End, Whole, NoSlice };

struct PacketBatch {
    struct Slice {
        Half half = Half::NoSlice;
        bool hasArguments = false;
        std::uint32_t track = 0; ///< The Survey's number.
    };
    struct Flow {
        std::uint64_t id = 0;
        std::uint32_t event = 0;
        bool ends = false;
    };

    TypedBatch typed;
    std::vector<Slice> slices; ///< As the events.
    std::vector<Flow> flows;

    void clear();
};

/// Turns track events and a GPU's render stages into typed events. It must see the packets in order.
class TrackEventDecoder {
public:
    explicit TrackEventDecoder(Survey& survey) : m_survey(survey) {}

    void decode(const Packet& packet, PacketBatch& batch);

    /// For RankSummary::source, as far as the categories tell.
    std::string_view source = "perfetto";
    std::uint64_t passedOver = 0;
    /// A call that submits several stages is known by the first one's id.
    HashMap<std::int64_t, std::int64_t> firstSubmitted;
    std::map<std::pair<std::int64_t, std::int64_t>, std::string> queueNames; ///< By GPU and queue.

private:
    struct Fields;

    Fields gather(std::string_view bytes, const Sequence& sequence, PacketBatch& batch);
    void takeArgument(std::string_view bytes, const Sequence& sequence, Fields& fields);
    void decodeEvent(std::string_view bytes, Sequence& sequence, PacketBatch& batch);
    void addBegin(const Fields& fields, TypedEvent event, TypedBatch& batch);
    void decodeStage(std::string_view bytes, const Sequence& sequence, PacketBatch& batch);

    Survey& m_survey;
    HashMap<std::uint32_t, Sequence> m_sequences;
    std::string m_json;
    std::string m_categories;
};

} // namespace stepscope
