#pragma once

class QStyle;

namespace stepscope {

/// Fusion with hairlines in place of its gradients and bevels, and slim scroll bars.
QStyle* makeFlatStyle();

} // namespace stepscope
