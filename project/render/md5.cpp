#include "project/render/md5.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "base/format.h"

namespace headwater::project {
namespace {

constexpr std::size_t kBlockBytes = 64;
using State = std::array<std::uint32_t, 4>;

std::uint32_t word_at(std::string_view block, std::size_t index) {
  std::uint32_t word = 0;
  for (std::size_t byte = 4; byte-- > 0;)
    word = (word << 8U) | static_cast<unsigned char>(block[(index * 4) + byte]);
  return word;
}

void add_block(State& state, std::string_view block) {
  static constexpr std::array<int, 16> kShifts = {7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
  auto [a, b, c, d] = state;
  for (std::uint32_t step = 0; step < kBlockBytes; ++step) {
    const std::size_t round = step / 16;
    const State mixed = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
    const State word = {step, (5 * step) + 1, (3 * step) + 5, 7 * step};
    const auto sine = static_cast<std::uint32_t>(std::ldexp(std::abs(std::sin(step + 1.0)), 32));
    const std::uint32_t sum = a + mixed[round] + sine + word_at(block, word[round] % 16);
    a = std::exchange(d, std::exchange(c, b));
    b += std::rotl(sum, kShifts[(round * 4) + (step % 4)]);
  }
  state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d};
}

}  // namespace

std::string md5_hex(std::string_view bytes) {
  std::string message(bytes);
  message += '\x80';
  while ((message.size() + 8) % kBlockBytes != 0) message += '\0';
  for (unsigned shift = 0; shift < 64; shift += 8)
    message += static_cast<char>((std::uint64_t{bytes.size()} * 8) >> shift);

  State state = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
  for (std::size_t at = 0; at < message.size(); at += kBlockBytes)
    add_block(state, std::string_view(message).substr(at, kBlockBytes));
  std::string digest;
  for (const std::uint32_t word : state) digest += formatted("{:08x}", std::byteswap(word));
  return digest;
}

}  // namespace headwater::project
