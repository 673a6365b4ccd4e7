#pragma once

#include "model/timeline/viewport.h"
#include "views/shell/job_runner.h"
#include "views/timeline/strip.h"

#include <functional>
#include <map>
#include <tuple>

namespace stepscope {

/// The strips of the bands in view. A frame draws whatever is here, at whatever resolution, while another
/// thread reads what is missing and then what lies to either side.
class StripCache {
public:
    struct Need {
        ShownRank shown;
        Band band;
    };

    /// `arrived` is called when there is more to draw.
    StripCache(QObject* owner, JobRunner::Pool pool, std::function<void()> arrived);

    /// Null until the band has been read once.
    const Strip* find(const ShownRank& shown, const Band& band) const;
    void request(std::vector<Need> needs, const Viewport& view, int pixels);
    /// Whether every band that was asked for can be drawn in full detail.
    bool isComplete() const;
    /// It then reads no more until reset(), so that one fault is reported once.
    bool hasFailed() const { return m_reading != Reading::Nothing && !m_jobs.isBusy(); }
    /// With a search, strips hold only its matches from now on.
    void reset(std::shared_ptr<const Search> search = {});

private:
    using Key = std::tuple<const Rank*, BandKind, RowKind, std::uint32_t, std::uint32_t>;
    struct Entry {
        std::shared_ptr<const Rank> rank; ///< So that no other can take its address.
        Strip strip;
        std::uint64_t lastNeeded = 0;
    };

    static Key keyOf(const ShownRank& shown, const Band& band);
    /// Of the view and `margin` times its length on either side.
    Buckets bucketsOf(const Need& need, double margin) const;
    bool has(const Need& need, double margin) const;
    void read();
    void evict();

    std::function<void()> m_arrived;
    std::shared_ptr<const Search> m_search;
    std::vector<Need> m_needs;
    Viewport m_view;
    int m_pixels = 1;
    std::uint64_t m_requests = 0;
    std::map<Key, Entry> m_entries;
    enum class Reading { Nothing, InView, Beside } m_reading = Reading::Nothing;
    JobRunner m_jobs;
};

} // namespace stepscope
