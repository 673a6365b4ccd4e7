#include "resources/demo/operators.h"

namespace stepscope::demo::operators {
namespace {

constexpr Nanos us = 1000;
constexpr std::int64_t hiddenBytes = std::int64_t{8} * 4096 * 2048 * 2;
constexpr std::string_view hidden = "8,4096,2048";
constexpr std::string_view heads = "8,16,4096,128;8,16,4096,128;8,16,4096,128";
constexpr std::string_view cube = "AI_CORE";
constexpr std::string_view vector = "AI_VECTOR_CORE";

constexpr Operator kernel(std::string_view name, std::string_view cudaKernel, std::string_view type,
                          std::string_view core, std::string_view inputs, std::string_view output,
                          Nanos duration)
{
    return {Role::Compute, name, cudaKernel, type, core, inputs, output, duration};
}

/// The backward operator reads what the forward one wrote, and takes twice as long.
constexpr Differentiable differentiable(Operator forward, std::int64_t keptBytes, std::string_view node,
                                        std::string_view name, std::string_view cudaKernel,
                                        std::string_view type, std::string_view inputs = {},
                                        std::string_view output = {})
{
    Operator backward = kernel(
        name, cudaKernel, type, forward.ascendCore, inputs.empty() ? forward.output : inputs,
        output.empty() ? forward.inputs.substr(0, forward.inputs.find(';')) : output, 2 * forward.duration);
    backward.autogradNode = node;
    forward.bytes = keptBytes;
    return {forward, backward};
}

/// One product of twice the batch stands for those of both gradients.
constexpr Differentiable linear(std::string_view inputs, std::string_view output, Nanos duration, int width,
                                std::string_view backwardInputs, std::string_view backwardOutput)
{
    return differentiable(kernel("aten::linear", "ampere_bf16_s16816gemm_bf16_256x128_ldg8_f2f_tn", "MatMul",
                                 cube, inputs, output, duration),
                          width * hiddenBytes, "MmBackward0", "aten::mm",
                          "ampere_bf16_s16816gemm_bf16_128x256_ldg8_f2f_nt", "MatMul", backwardInputs,
                          backwardOutput);
}

} // namespace

const Differentiable embedding =
    differentiable(kernel("aten::embedding", "void at::native::indexSelectLargeIndex<c10::BFloat16, long>()",
                          "GatherV2", vector, "32000,2048;8,4096", hidden, 600 * us),
                   hiddenBytes, "EmbeddingBackward0", "aten::embedding_dense_backward",
                   "void at::native::compute_grad_weight<c10::BFloat16, long>()", "EmbeddingDenseGrad");
const Differentiable norm =
    differentiable(kernel("aten::rms_norm", "void rms_norm_kernel<c10::BFloat16, 2048>()", "RmsNorm", vector,
                          "8,4096,2048;2048", hidden, 1700 * us),
                   hiddenBytes, "RmsNormBackward0", "aten::rms_norm_backward",
                   "void rms_norm_backward_kernel<c10::BFloat16, 2048>()", "RmsNormGrad");
const Differentiable projection =
    linear("8,4096,2048;6144,2048", "8,4096,6144", 4100 * us, 3, "16,4096,6144;6144,2048", "16,4096,2048");
const Differentiable attention = differentiable(
    kernel("aten::scaled_dot_product_attention", "void flash_fwd_kernel<Flash_fwd_kernel_traits<128, 64>>()",
           "FlashAttentionScore", "MIX_AIC", heads, "8,16,4096,128", 6200 * us),
    hiddenBytes, "ScaledDotProductFlashAttentionBackward0", "aten::_flash_attention_backward",
    "void flash_bwd_dq_dk_dv_loop_kernel<Flash_bwd_kernel_traits<128, 64>>()", "FlashAttentionScoreGrad",
    "8,16,4096,128;8,16,4096,128;8,16,4096,128;8,16,4096,128;;8,16,4096,8");
const Differentiable expansion = linear("8,4096,2048;12288,2048", "8,4096,12288", 6900 * us, 6,
                                        "16,4096,12288;12288,2048", "16,4096,2048");
const Differentiable activation =
    differentiable(kernel("aten::silu", "void at::native::vectorized_elementwise_kernel<4, silu_kernel>()",
                          "SwiGlu", vector, "8,4096,12288", "8,4096,6144", 1200 * us),
                   3 * hiddenBytes, "SiluBackward0", "aten::silu_backward",
                   "void at::native::vectorized_elementwise_kernel<4, silu_backward_kernel>()", "SwiGluGrad");
const Differentiable contraction =
    linear("8,4096,6144;2048,6144", hidden, 3600 * us, 1, "16,4096,2048;2048,6144", "16,4096,6144");
const Differentiable residual =
    differentiable(kernel("aten::add", "void at::native::vectorized_elementwise_kernel<4, CUDAFunctor_add>()",
                          "Add", vector, "8,4096,2048;8,4096,2048", hidden, 800 * us),
                   hiddenBytes, "AddBackward0", "aten::add_",
                   "void at::native::vectorized_elementwise_kernel<4, CUDAFunctor_add>()", "Add");
const Differentiable loss = differentiable(
    kernel("aten::cross_entropy_loss", "void at::native::cunn_SoftMaxForward<8, c10::BFloat16>()",
           "CrossEntropyLoss", vector, "32768,32000;32768", "32768", 600 * us),
    4 * hiddenBytes, "NllLossBackward0", "aten::nll_loss_backward",
    "void at::native::cunn_SoftMaxBackward<8, c10::BFloat16>()", "CrossEntropyLossGrad");

const Operator zeroGradients =
    kernel("aten::zero_", "void at::native::vectorized_elementwise_kernel<4, FillFunctor<float>>()",
           "ZerosLike", vector, "50331648", "50331648", 150 * us);
const Operator cast =
    kernel("aten::_to_copy", "void at::native::unrolled_elementwise_kernel<direct_copy_kernel_cuda>()",
           "Cast", vector, hidden, hidden, 250 * us);
const Operator indexPut =
    kernel("aten::index_put_", "void at::native::index_elementwise_kernel<128, 4, index_put_kernel_impl>()",
           "IndexPut", "AI_CPU", "8,4096;2117;2117", "8,4096", 0);
const Operator clone = kernel("aten::clone", "void at::native::elementwise_kernel<128, 4, clone_kernel>()",
                              "TensorMove", vector, hidden, hidden, 20 * us);
const Operator gradientNorm =
    kernel("aten::_foreach_norm", "void at::native::multi_tensor_apply_kernel<LpNormFunctor<float>>()",
           "LpNormV2", vector, "50331648", "1", 900 * us);
const Operator adam =
    kernel("aten::_fused_adamw_", "void at::native::multi_tensor_apply_kernel<FusedAdamMathFunctor<float>>()",
           "ApplyAdamW", vector, "50331648;50331648;50331648;50331648", "50331648", 6500 * us);

const Operator upload{.role = Role::Upload,
                      .name = "aten::copy_",
                      .cudaKernel = "Memcpy HtoD (Pinned -> Device)",
                      .inputs = "8,4096;8,4096",
                      .duration = 30 * us,
                      .bytes = std::int64_t{8} * 4096 * 8};
const Operator item{.role = Role::Readback,
                    .name = "aten::item",
                    .cudaKernel = "Memcpy DtoH (Device -> Pinned)",
                    .inputs = "1",
                    .duration = 2 * us,
                    .bytes = 4};
const Operator allReduce{.role = Role::AllReduce,
                         .name = "c10d::allreduce_",
                         .cudaKernel = "ncclDevKernel_AllReduce_Sum_f32_RING_LL(ncclDevKernelArgs)",
                         .ascendType = "hcom_allReduce_"};
const Operator send{.role = Role::Send,
                    .name = "c10d::send",
                    .cudaKernel = "ncclDevKernel_SendRecv(ncclDevKernelArgs)",
                    .ascendType = "hcom_send_"};
const Operator receive{.role = Role::Receive,
                       .name = "c10d::recv_",
                       .cudaKernel = "ncclDevKernel_SendRecv(ncclDevKernelArgs)",
                       .ascendType = "hcom_receive_"};

} // namespace stepscope::demo::operators
