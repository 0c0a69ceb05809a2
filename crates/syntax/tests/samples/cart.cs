using System;

namespace Org.Shop;

/// <summary>A cart.</summary>
public record Cart(int[] Items)
{
    public int Rate { get; set; }
    public int Size => Items.Length;
    public int First { get { return Items[0]; } set { Items[0] = value; } }
    public static Cart operator +(Cart a, Cart b) => a;

    public int Total(int rate)
    {
        Func<int, int> net = price => price / 2;
        foreach (var item in Items)
        {
            if (item < 0) continue;
        }
        throw new ArgumentException($"no rate {rate}");
    }
}
