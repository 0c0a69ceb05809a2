package org.shop

import kotlin.math.max

// A cart.
class Cart(private val items: List<Int>) {
    val size: Int
        get() = items.size

    init {
        require(items.isNotEmpty())
    }

    fun total(rate: Int): Int {
        for (item in items) {
            if (item < 0) continue
            items.forEach { record(it) }
        }
        when (rate) {
            0 -> throw IllegalStateException("no rate $rate")
        }
        return max(rate, 1)
    }
}

val net = { price: Int -> price / 2 }

fun Cart.isFree() = total(1) == 0
