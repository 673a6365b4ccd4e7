#pragma once

#include "model/core/events.h"
#include "model/core/string_pool.h"

#include <memory>
#include <string_view>
#include <vector>

namespace stepscope {

/// What all events of one name and category share. Its texts last until its Labels grow or go.
struct Label {
    std::string_view name;
    std::string_view category;
    std::string_view group = name; ///< What calls are totalled under: the name, or the start of it.
    Role role = Role::Unknown;
    Phase phase = Phase::None;
    Frame frame = Frame::None;
};

/// A rank's labels by LabelId, packed, because some profiles have millions.
struct Labels {
    static constexpr const char* kResultName = "labels";
    struct Traits {
        static constexpr bool kColumnar = true;
        std::uint32_t category = 0;
        std::uint32_t beyondGroup = 0; ///< How many bytes the name has after its group.
        Role role = Role::Unknown;
        Phase phase = Phase::None;
        Frame frame = Frame::None;
    };

    TextList names;
    TextList categories;
    std::vector<Traits> traits;

    LabelId size() const { return LabelId(traits.size()); }

    Label at(LabelId id) const
    {
        const Traits& own = traits[id];
        const std::string_view name = names[id];
        return {name,
                categories[own.category],
                {name.data(), name.size() - own.beyondGroup},
                own.role,
                own.phase,
                own.frame};
    }

    /// Lets `change(label)` set a label's group, role, phase and frame.
    template <typename Change>
    void describe(LabelId id, const Change& change)
    {
        Label label = at(id);
        change(label);
        traits[id] = {traits[id].category, std::uint32_t(label.name.size() - label.group.size()), label.role,
                      label.phase, label.frame};
    }

    template <typename Change>
    void describeAll(const Change& change)
    {
        for (LabelId id = 0; id < size(); ++id)
            describe(id, change);
    }
};

/// A label that keeps its texts alive.
struct KeptLabel : Label {
    std::shared_ptr<const Labels> owner;
};

} // namespace stepscope
